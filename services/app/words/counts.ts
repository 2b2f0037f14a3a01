export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

export function listed(names: string[]): string {
  return new Intl.ListFormat('en').format(names);
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Facts on one line. Empty ones are left out. */
export function dotted(...facts: (string | false | undefined)[]): string {
  return facts.filter(Boolean).join(' · ');
}
