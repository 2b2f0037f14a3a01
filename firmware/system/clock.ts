/** Milliseconds since the Unix epoch. Whatever decides by the time is handed one of these. */
export type Clock = () => number;
