// Only the type checker loads this file.

import type { Matched, Waiting } from "../../../sdk/types/api";

export type * from "../../../sdk/types/api";

export type { Refusal as Problem } from "../../../sdk/errors.js";

export type Ticket = Waiting | Matched;

export interface Page<T> {
  results: T[];
  next: string | null;
}
