/** A link to give to somebody: as text to copy, and as a QR code. */

import { useRef } from "preact/hooks";
import { copyFrom } from "../shell/clipboard";
import { useStateFor } from "../shell/hooks";
import { isLoopback } from "../shell/router";
import { useView } from "../shell/views";
import { t } from "../shell/words";
import { Button } from "./buttons";
import { Field } from "./fields";
import "./link-card.css";

const QUIET_ZONE = 4; // The modules of white that a reader needs round the code.

interface Props {
  label: string;
  /** The address within the page. */
  hash: string;
  /** The server's addresses for other devices; null if the link needs no server. */
  network: string[] | null;
}

export function LinkCard({ label, hash, network }: Props) {
  const isLocal = network !== null && isLoopback;
  const bases = isLocal && network.length ? network : [location.origin + location.pathname];
  const [url, ...others] = bases.map((base) => base + hash);
  return (
    <div class="link-card stack close">
      <LinkField label={label} url={url} />
      {isLocal && !network.length && (
        <p class="not-shared">
          {t("together.not_shared")}
          <code>outflank serve --host 0.0.0.0</code>
        </p>
      )}
      <QrCode text={url} />
      {others.length > 0 && (
        <details>
          <summary>{t("together.other_addresses")}</summary>
          {others.map((other) => (
            <code key={other}>{other}</code>
          ))}
        </details>
      )}
    </div>
  );
}

export function LinkField({ label, url }: { label: string; url: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useStateFor(url, "");
  return (
    <>
      <div class="field-row">
        <Field label={label}>
          <input ref={field} readonly value={url} onFocus={(e) => e.currentTarget.select()} />
        </Field>
        <Button kind="primary" onClick={() => copyFrom(field.current).then(setOutcome)}>
          {t("together.copy")}
        </Button>
        {"share" in navigator && (
          <Button onClick={() => navigator.share({ url }).catch(() => {})}>
            {t("together.share")}
          </Button>
        )}
      </div>
      <p role="status" class="muted">
        {outcome}
      </p>
    </>
  );
}

function QrCode({ text }: { text: string }) {
  const { view, error } = useView("GET /qr", { text });
  if (!view) return error ? null : <div class="qr" />; // The link works without its code.
  const runs = view.rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = view.rows.length + 2 * QUIET_ZONE;
  const box = `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`;
  return (
    <div class="qr">
      <svg viewBox={box} role="img" aria-label={t("together.qr")}>
        <path d={runs.join("")} />
      </svg>
    </div>
  );
}
