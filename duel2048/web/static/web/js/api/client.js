// The page's one client. The modules beside this one hand its parts to the screens.

import { Client } from "../../../sdk/client.js";
import { memoryStore } from "../../../sdk/store.js";
import { store } from "../lib/storage.js";
import { projectorToken } from "./projector.js";

export const client = new Client(location.origin, { store: projectorToken ? memoryStore() : store });
if (projectorToken) client.watchWith(projectorToken);
