import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { capitalised } from "../../output/words.js";
import type { Field } from "../protocol.js";
import { edit } from "./connection.js";

type TroubleProps = { text?: string; id?: string; Tag?: "span" | "p" };

/** What is wrong with an input, if anything is. */
export const Trouble = ({ text, id, Tag = "span" }: TroubleProps): JSX.Element | null =>
  text ? (
    <Tag class="trouble" id={id} role="alert">
      {text}
    </Tag>
  ) : null;

interface NumberProps {
  readonly path: readonly string[];
  readonly value: number | undefined;
  readonly label: string;
  readonly id?: string;
  /** Whether it may be left empty. */
  readonly isOptional?: boolean;
  readonly slider?: { readonly min: number; readonly max: number; readonly step: number };
}

/** A number as people type it, with what is wrong with it right below. */
export function NumberInput({ path, value, label, id, isOptional, slider }: NumberProps): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const [trouble, setTrouble] = useState<string>();
  const [isHeld, setHeld] = useState(false);
  const troubleId = useId();
  useEffect(() => {
    if (isHeld) return;
    setTyped(undefined);
    setTrouble(undefined);
  }, [value]);
  const send = (text: string): void => {
    const number = text.trim() === "" ? undefined : Number(text.replace(",", "."));
    setTyped(text);
    if (Number.isFinite(number) || (number === undefined && isOptional)) void edit(path, number).then(setTrouble);
    else setTrouble("expected a number, such as 1.5");
  };
  const shown = typed ?? String(value ?? "");
  const holding = { onFocus: () => setHeld(true), onBlur: () => setHeld(false) };
  return (
    <>
      {slider && (
        <input
          type="range"
          aria-label={`${label}, slider`}
          {...slider}
          {...holding}
          value={Number(shown.replace(",", ".")) || 0}
          onInput={(event) => send(event.currentTarget.value)}
        />
      )}
      <input
        id={id}
        class="number"
        type="text"
        inputMode="decimal"
        aria-label={label}
        aria-invalid={trouble !== undefined}
        aria-describedby={trouble && troubleId}
        value={shown}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={(event) => send(event.currentTarget.value)}
      />
      <Trouble text={trouble} id={troubleId} />
    </>
  );
}

export interface ChoiceProps {
  readonly label: string;
  readonly id?: string;
  /** Words that stand before it. */
  readonly lead?: string;
  readonly value: string;
  /** Each is a value, or a value and its words. */
  readonly choices: readonly (string | readonly [string, string])[];
  onChoose(value: string): void;
}

export function Choice({ label, id, lead, value, choices, onChoose }: ChoiceProps): JSX.Element {
  const options = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
  const select = (
    <select id={id} aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      {options.map(([each, words]) => (
        <option key={each} value={each}>
          {words}
        </option>
      ))}
    </select>
  );
  if (!lead) return select;
  return (
    <label class="inline">
      {lead} {select}
    </label>
  );
}

type CheckboxProps = { label: string; isOn: boolean; set(isOn: boolean): void };

export const Checkbox = ({ label, isOn, set }: CheckboxProps): JSX.Element => (
  <label class="inline">
    <input type="checkbox" checked={isOn} onChange={(event) => set(event.currentTarget.checked)} /> {label}
  </label>
);

/** A range in which dragging makes sense, for a number that has one. */
function sliderOf({ min, max = Infinity, isWhole, value }: Field): NumberProps["slider"] {
  if (min === undefined || isWhole) return undefined;
  return max <= 1 ? { min, max, step: 0.01 } : { min, max: Math.min(max, Math.max(10, Number(value ?? 0))), step: 0.1 };
}

function FieldRow({ field, hasSlider }: { field: Field; hasSlider?: boolean }): JSX.Element {
  const { path, label, help, value, kind, choices = [], origin, isQuestion } = field;
  const [trouble, setTrouble] = useState<string>();
  const id = useId();
  const send = (next: unknown): void => void edit(path, next).then(setTrouble);
  const tag = origin && <span class={`tag ${origin}`}>{origin}</span>;
  const slider = hasSlider ? sliderOf(field) : undefined;
  if (isQuestion && kind === "choice")
    return (
      <fieldset class="question">
        <legend>
          {label} {tag}
        </legend>
        {choices.map(([each, words]) => (
          <label key={each}>
            <input type="radio" name={id} checked={each === value} onChange={() => send(each)} /> {capitalised(words)}
          </label>
        ))}
        <Trouble text={trouble} />
      </fieldset>
    );
  return (
    <div class="setting">
      <div>
        <label for={id}>{label}</label> {tag}
        {help && <small>{help}</small>}
      </div>
      <div class="control">
        {kind === "number" && (
          <NumberInput {...{ path, label, id, slider }} value={value as number | undefined} isOptional />
        )}
        {kind === "choice" && <Choice {...{ id, label, choices }} value={String(value)} onChoose={send} />}
        {kind === "flag" && (
          <input
            id={id}
            type="checkbox"
            checked={value === true}
            onChange={(event) => send(event.currentTarget.checked)}
          />
        )}
        <Trouble text={trouble} />
      </div>
    </div>
  );
}

export const rowsFor = (fields: readonly Field[], hasSlider = false): JSX.Element[] =>
  fields.map((field) => <FieldRow key={field.path.join()} {...{ field, hasSlider }} />);
