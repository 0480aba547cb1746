import { t } from "../../shell/words";

/** A disc for each step of the day's set: solved, missed, or still to come. */
export function Steps({ outcomes, length }: { outcomes: boolean[]; length: number }) {
  const label = t("learn.step", { number: outcomes.length, length });
  return (
    <span class="steps" role="img" aria-label={label}>
      {Array.from({ length }, (_, index) => (
        <span key={index} data-solved={outcomes[index]?.toString()} />
      ))}
    </span>
  );
}
