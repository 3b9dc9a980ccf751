import { offerFiles } from "../files/offer.ts";
import { offerReply } from "../reply/paste.ts";
import { setParams } from "../shell/router.ts";
import { appendToDraft } from "../ui/draft.ts";
import { toast } from "../ui/toast.ts";
import { takeShare } from "./inbox.ts";

/** Nothing is saved here: a share opens the diff or the preview, or waits in the composer. */
export function receiveShare(name: string): Promise<void> {
  setParams({ shared: undefined });
  return takeShare(name, ({ text, files }) => {
    if (text !== "" && !offerReply(text)) {
      appendToDraft("composer", text);
      toast("The shared text is in the box for a new note, not yet saved.");
    }
    offerFiles(files);
  });
}
