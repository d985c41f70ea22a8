import * as sdk from "../../../sdk/present.js";
import { client } from "./client.js";

export const { stale } = client;

/**
 * @template T
 * @extends {sdk.Present<T>}
 */
export class Present extends sdk.Present {
  /**
   * @param {() => Promise<T>} read
   * @param {AbortSignal} signal
   */
  constructor(read, signal) {
    super(client, read, signal);
  }
}
