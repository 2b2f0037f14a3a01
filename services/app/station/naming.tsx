import type { JSX } from 'preact';
import { NameField, Select } from '../controls/fields.tsx';

export const deviceTimeZone = (): string => new Intl.DateTimeFormat().resolvedOptions().timeZone;

export function NamingFields({ name, timezone }: { name: string; timezone: string }): JSX.Element {
  const zones = [...new Set([timezone, 'UTC', ...Intl.supportedValuesOf('timeZone')])].sort();
  return (
    <>
      <NameField
        label="The station’s name"
        defaultValue={name}
        hint="It signs every answer and alert. Its street will do."
      />
      <Select
        label="Time zone"
        name="timezone"
        defaultValue={timezone}
        options={zones.map((zone) => [zone, zone.replaceAll('_', ' ').replaceAll('/', ' / ')])}
        hint="Where the station stands. “Today” and “by 10” are by its clock."
      />
    </>
  );
}
