/** What a screen shows in place of a view that has not come. */

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { href } from "../shell/router";
import type { Viewing } from "../shell/views";
import { t } from "../shell/words";
import { Button } from "./buttons";

export const ScreenTitle = createContext("");

/** Nothing while it is on its way, and otherwise why not: `if (!x.view) return <Pending of={x} />` */
export function Pending({ of }: { of: Pick<Viewing<unknown>, "error" | "refresh"> }) {
  if (!of.error) return null;
  return <Failure text={of.error.message} retry={of.error.isTemporary ? of.refresh : undefined} />;
}

export function Failure({ text, retry }: { text: string; retry?: () => unknown }) {
  return (
    <div class="sheet">
      <h1>{useContext(ScreenTitle)}</h1>
      <p>{text}</p>
      <div class="actions">
        {retry ? (
          <Button onClick={retry}>{t("shell.try_again")}</Button>
        ) : (
          <Button href={href("play")}>{t("shell.view.play")}</Button>
        )}
      </div>
    </div>
  );
}
