import type { JSX } from "preact";
import { useEffect, useId, useState } from "preact/hooks";
import { capitalised } from "../../output/words.js";
import type { Field } from "../protocol.js";
import { edit } from "./connection.js";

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
      {trouble && (
        <span class="trouble" id={troubleId} role="alert">
          {trouble}
        </span>
      )}
    </>
  );
}

export function Choice({
  label,
  value,
  choices,
  onChoose,
  id,
}: {
  label: string;
  id?: string;
  value: string;
  choices: readonly (readonly [string, string])[];
  onChoose(value: string): void;
}): JSX.Element {
  return (
    <select id={id} aria-label={label} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      {choices.map(([each, words]) => (
        <option key={each} value={each}>
          {words}
        </option>
      ))}
    </select>
  );
}

export const plainChoices = (values: readonly string[]): [string, string][] => values.map((value) => [value, value]);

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
  const message = trouble && (
    <span class="trouble" role="alert">
      {trouble}
    </span>
  );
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
        {message}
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
          <NumberInput
            {...{ path, label, id }}
            value={value as number | undefined}
            isOptional
            slider={hasSlider ? sliderOf(field) : undefined}
          />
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
        {message}
      </div>
    </div>
  );
}

export const rowsFor = (fields: readonly Field[], hasSlider = false): JSX.Element[] =>
  fields.map((field) => <FieldRow key={field.path.join()} {...{ field, hasSlider }} />);
