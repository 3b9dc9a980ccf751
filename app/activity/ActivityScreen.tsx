import { useEffect } from "preact/hooks";
import { navigate } from "../shell/router.ts";

/** This address is in people's bookmarks. */
export default function ActivityScreen(): null {
  useEffect(() => navigate("/review", { show: "all" }, { replace: true }), []);
  return null;
}
