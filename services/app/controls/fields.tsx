// Fields keep what is typed in them, and a form reads them by name. A fresh load of the page's data changes none.
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { LIMITS } from '../../../firmware/protocol/limits.ts';

interface Labelled {
  label: string;
  name: string;
  hint?: ComponentChildren;
}

export interface FieldProps extends Labelled {
  type?: 'text' | 'password' | 'number' | 'url' | 'file';
  defaultValue?: string | number;
  optional?: boolean;
  /** An address or a login, which a phone must not correct. */
  exact?: boolean;
  suggestions?: string[];
  placeholder?: string;
  autocomplete?: string;
  accept?: string;
  class?: string;
  min?: number;
  max?: number;
  minLength?: number;
  maxLength?: number;
}

export function Field({ label, hint, optional, exact, suggestions, defaultValue, ...input }: FieldProps): JSX.Element {
  const id = useId();
  const attributes = {
    ...{ id, required: !optional, autocomplete: 'off', defaultValue: defaultValue?.toString() },
    ...(exact && { autocapitalize: 'off', spellcheck: false }),
    'aria-describedby': hint ? `${id}-hint` : undefined,
    list: suggestions && `${id}-list`,
    ...input,
  };
  return (
    <div class="field">
      <label for={id}>
        {label}
        {optional && <span class="soft"> (optional)</span>}
      </label>
      <input {...(attributes as object)} />
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function NameField(props: Partial<FieldProps>): JSX.Element {
  return <Field label="Name" name="name" maxLength={LIMITS.nameCharacters} {...props} />;
}

export function CodeField(props: Partial<FieldProps>): JSX.Element {
  return <Field label="Code" name="code" class="code" placeholder="XXXXX-XXXXX" exact {...props} />;
}

export function PasswordField(): JSX.Element {
  return <Field label="The station’s password" name="password" type="password" autocomplete="current-password" />;
}

export function NewPasswordField(): JSX.Element {
  const password = { type: 'password', autocomplete: 'new-password', minLength: 10 } as const;
  return <Field label="New password for the station" name="password" hint="At least 10 characters." {...password} />;
}

interface SelectProps extends Labelled {
  options: [value: string, words: string][];
  defaultValue?: string;
  /** The option whose value is empty is then no answer. */
  required?: boolean;
}

export function Select({ label, name, hint, options, defaultValue, required }: SelectProps): JSX.Element {
  const id = useId();
  const [value, setValue] = useState(defaultValue ?? options[0]?.[0]);
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        name={name}
        value={value}
        required={required}
        onChange={(event) => setValue(event.currentTarget.value)}
      >
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
      {hint && <small>{hint}</small>}
    </div>
  );
}

/** A form has its name only while it is on. */
export function Switch({ label, name, hint, on }: Labelled & { on?: boolean }): JSX.Element {
  return (
    <label class="switch">
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
      <input type="checkbox" name={name} defaultChecked={on} />
    </label>
  );
}

interface ChipsProps<Value> {
  label: string;
  options: [value: Value, words: string][];
  value: Value;
  onChange(value: Value): void;
}

/** One choice of a few, all in view. */
export function Chips<Value extends string>({ label, options, value, onChange }: ChipsProps<Value>): JSX.Element {
  const row = useRef<HTMLFieldSetElement>(null);
  const index = options.findIndex(([option]) => option === value);
  useEffect(() => {
    const chip = row.current?.children[index] as HTMLElement | undefined;
    if (chip)
      row.current?.scrollTo({
        left: chip.offsetLeft - (row.current.clientWidth - chip.offsetWidth) / 2,
        behavior: 'smooth',
      });
  }, [index]);
  return (
    <fieldset ref={row} class="chips" aria-label={label}>
      {options.map(([option, words]) => (
        <button
          key={option}
          type="button"
          class="chip"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {words}
        </button>
      ))}
    </fieldset>
  );
}
