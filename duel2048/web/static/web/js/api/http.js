import { client } from "./client.js";

export { BASE } from "../../../sdk/http.js";
export const api = client.api.bind(client);
