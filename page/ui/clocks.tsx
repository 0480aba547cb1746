/** Both sides' clocks. They only count down: the application decides who has run out. */

import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { COLORS } from "../board/squares";
import { announce } from "../shell/announce";
import { useTask } from "../shell/hooks";
import type { ClockView, Color } from "../shell/routes";
import { minutesAndSeconds, sleep } from "../shell/time";
import { t } from "../shell/words";
import { optionsOf, Select } from "./fields";

const USUAL = ["1+0", "3+2", "5+0", "5+3", "10+0", "10+5", "15+10", "20+0", "30+0"];
const LOW_SECONDS = 15;
const TICK_MS = 100;
const ASK_AGAIN_MS = 700;

interface Props {
  clock: ClockView;
  names: Record<Color, string>;
  /** Called, again and again, while a running clock is at zero. */
  onTimeUp?: () => unknown;
}

export function Clocks({ clock, names, onTimeUp }: Props) {
  const { running } = clock;
  // Setting the device's date moves no clock. A device that wakes from sleep asks for a new view.
  const since = useMemo(() => performance.now(), [clock]);
  const secondsOf = (color: Color) => {
    const spent = color === running ? (performance.now() - since) / 1000 : 0;
    return Math.max(0, Math.ceil(clock.left[color] - spent));
  };
  const left = running && secondsOf(running);
  const [, redraw] = useState(left);
  useLayoutEffect(() => {
    if (!running) return;
    const timer = setInterval(() => redraw(secondsOf(running)), TICK_MS);
    return () => clearInterval(timer);
  });

  const spoken = (color: Color) =>
    t("clock.time_of", { name: names[color], time: minutesAndSeconds(secondsOf(color)) });
  useTask(
    async (signal) => {
      if (running && left === LOW_SECONDS) announce(spoken(running));
      while (left === 0) {
        await onTimeUp?.();
        await sleep(ASK_AGAIN_MS, signal);
      }
    },
    [left],
  );

  return (
    <div class="clocks">
      {COLORS.map((color) => (
        <span
          key={color}
          role="timer"
          class={`${color === running ? "running" : ""} ${secondsOf(color) <= LOW_SECONDS ? "low" : ""}`}
          data-color={color}
          aria-label={spoken(color)}
        >
          {minutesAndSeconds(secondsOf(color))}
        </span>
      ))}
    </div>
  );
}

/** Return a time control, such as "5+3", in words. */
export function clockName(control: string) {
  const [minutes, increment] = control.split("+").map(Number);
  return t(increment ? "clock.with_increment" : "clock.minutes", { minutes, increment });
}

/** A choice of the usual times. Null is no clock. */
export function ClockChoice(props: {
  value: string | null;
  onChange: (control: string | null) => void;
}) {
  const value = props.value ?? "";
  const controls = [...new Set(["", ...USUAL, value])];
  return (
    <Select
      label={t("clock.label")}
      options={optionsOf(controls, (each) => (each ? clockName(each) : t("clock.none")))}
      value={value}
      onChange={(control) => props.onChange(control || null)}
    />
  );
}
