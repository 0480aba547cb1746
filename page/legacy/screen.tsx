/** Shows a screen that still builds its own elements. This folder goes with the last of them. */

import { useRef, useState } from "preact/hooks";
import { messageOf, server } from "../shell/api";
import { useEvent, useTask } from "../shell/hooks";
import { type ScreenProps, showAgain } from "../shell/router";
import { Failure } from "../ui/pending";

export type Visit = ScreenProps & { signal: AbortSignal };

export async function legacy(
  module: Promise<{ mount: (root: HTMLElement, visit: Visit) => unknown }>,
) {
  const { mount } = await module;
  function Legacy({ params }: ScreenProps) {
    const root = useRef<HTMLDivElement>(null);
    const [failure, setFailure] = useState("");
    useEvent(server, "back", () => failure && showAgain());
    useTask(async (signal) => {
      try {
        await mount(root.current as HTMLElement, { params, signal });
      } catch (error) {
        setFailure(messageOf(error));
      }
    }, []);
    return failure ? <Failure text={failure} /> : <div ref={root} />;
  }
  return { default: Legacy };
}

addEventListener("hashchange", () => {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
});
