/** Switches, choices, fields and forms. Each shows its `value`, and reports a new one. */

import type { ComponentChildren, Ref } from "preact";
import { useId, useState } from "preact/hooks";
import { isOn, setSetting } from "../shell/settings";
import { useOneAtATime } from "./buttons";

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => unknown;
  disabled?: boolean;
}

type Options<Value> = readonly (readonly [value: Value, label: ComponentChildren])[];

/** Return the options of a `Choice` or a `Select`. */
export function optionsOf<Value>(values: readonly Value[], labelOf: (value: Value) => string) {
  return values.map((value) => [value, labelOf(value)] as const);
}

export function Switch({ label, value, onChange, disabled }: FieldProps<boolean>) {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        aria-checked={value}
        checked={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}

/** A switch for one of the player's settings. */
export function SettingSwitch({ name, label }: { name: string; label: string }) {
  const set = (on: boolean) => setSetting(name, on ? "on" : "off");
  return <Switch label={label} value={isOn(name)} onChange={set} />;
}

interface ChoiceProps<Value> extends FieldProps<Value> {
  options: Options<Value>;
  /** Whether it is drawn as a low row of tabs, whose label is only spoken. */
  tabs?: boolean;
}

/** One choice among a few, as a row of radio buttons. */
export function Choice<Value>(props: ChoiceProps<Value>) {
  const name = useId();
  return (
    <fieldset class={props.tabs ? "choice tabs" : "choice"} disabled={props.disabled}>
      <legend class={props.tabs ? "unseen" : ""}>{props.label}</legend>
      <div>
        {props.options.map(([value, label]) => (
          <label key={value}>
            <input
              type="radio"
              name={name}
              value={String(value)}
              checked={value === props.value}
              onChange={() => props.onChange(value)}
            />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** One choice among many. */
export function Select<Value extends string>(
  props: FieldProps<Value> & { options: Options<Value> },
) {
  const { label, value, options, onChange, disabled } = props;
  return (
    <Field label={label}>
      <select
        value={value}
        disabled={disabled}
        onChange={(event) => onChange(event.currentTarget.value as Value)}
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </Field>
  );
}

interface TextProps extends FieldProps<string> {
  /** With this it takes several lines. */
  rows?: number;
  type?: "search" | "date";
  maxlength?: number;
  inputmode?: string;
  placeholder?: string;
  required?: boolean;
  onBlur?: () => unknown;
  ref?: Ref<HTMLInputElement>;
}

export function TextField({ label, onChange, rows, type, ref, ...attributes }: TextProps) {
  const onInput = (event: Event) => onChange((event.currentTarget as HTMLInputElement).value);
  const shared = {
    ...attributes,
    onInput,
    dir: "auto",
    autocomplete: "off",
    spellcheck: false,
  } as const;
  return (
    <Field label={label}>
      {rows ? (
        <textarea {...shared} rows={rows} />
      ) : (
        <input {...shared} type={type as "text"} ref={ref} />
      )}
    </Field>
  );
}

/** A label over the `input` or `textarea` inside it. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: the control is among the children
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface FormProps {
  onSubmit: () => unknown;
  class?: string;
  children: ComponentChildren;
}

/** Fields that Enter submits, as does a `<Button submits>` among them. */
export function Form({ onSubmit, class: kind = "stack", children }: FormProps) {
  const submitOnce = useOneAtATime(onSubmit);
  function submit(event: Event) {
    event.preventDefault();
    submitOnce();
  }
  return (
    <form class={kind} onSubmit={submit}>
      {children}
    </form>
  );
}

/** Return some state, and for any of its keys the `value` and `onChange` of a field. */
export function useFields<State extends object>(initial: State) {
  const [state, setState] = useState(initial);
  const field = <Key extends keyof State>(key: Key) => ({
    value: state[key],
    onChange: (value: State[Key]) => setState((before) => ({ ...before, [key]: value })),
  });
  return [state, field] as const;
}
