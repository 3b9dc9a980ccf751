import type { JSX } from "preact";
import { useErrorBoundary, useLayoutEffect } from "preact/hooks";
import { Empty } from "../ui/Empty.tsx";
import { Failure } from "../ui/Failure.tsx";
import { messageOf } from "../ui/format.ts";
import { Screen } from "../ui/Screen.tsx";
import { route } from "./router.ts";
import { screenAt } from "./routes.ts";

let hasMoved = false;

/** The screen that the address names. */
export function Outlet(): JSX.Element {
  const { path } = route.value;
  return <Visit key={path} path={path} />;
}

function Visit({ path }: { path: string }): JSX.Element {
  const [error, reset] = useErrorBoundary((caught) => reportError(caught));
  useLayoutEffect(() => {
    const main = document.querySelector("main");
    // A screen that has focused its own field keeps it.
    if (hasMoved && !main?.contains(document.activeElement)) main?.focus({ preventScroll: true });
    hasMoved = true;
  }, []);

  const { Component, id } = screenAt(path);
  if (error) {
    return (
      <Screen title="This screen failed" lead="Your notes and drafts are safe.">
        <Failure error={messageOf(error)} retry={reset} />
      </Screen>
    );
  }
  if (Component) return <Component id={id} />;
  return (
    <Screen title="Not found">
      <Empty icon="search" title="There is no screen at this address">
        <a href="#/">Go to your notes</a>
      </Empty>
    </Screen>
  );
}
