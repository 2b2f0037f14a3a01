import type { z } from 'zod';
import type { Level } from './levels.ts';

/** How a request is offered to assistants over MCP. */
export interface Tool {
  name: string;
  title: string;
  description: string;
  effect: 'reads' | 'adds' | 'removes';
}

export interface RequestRow<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  /** The lowest level that may make the request. */
  level: Level;
  input: Input;
  /** Bytes travel as `Uint8Array`. */
  output: Output;
  tool?: Tool;
  /** Refused through any cloud: it is for the console and the station's own machine. */
  atHome?: true;
  /** Open to connections with the scope `mcp`, which may make no other request. Its level is `owner`. */
  terminal?: true;
  /** Waits for news, or stops something. It is not counted against a connection's calls, and only a failure is logged. */
  quiet?: true;
}

export type RequestFamily = Record<string, RequestRow>;

export function request<Input extends z.ZodType, Output extends z.ZodType>(
  row: RequestRow<Input, Output>,
): RequestRow<Input, Output> {
  return row;
}
