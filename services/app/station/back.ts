export const TO_STATION: [label: string, path: string] = ['Station', '/app/station'];
