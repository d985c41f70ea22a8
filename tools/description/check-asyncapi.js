// Prints, as JSON, what AsyncAPI's parser makes of the description on standard input.
import { text } from "node:stream/consumers";
import { DiagnosticSeverity, Parser } from "@asyncapi/parser";

const { document, diagnostics } = await new Parser().parse(await text(process.stdin));
const faults = diagnostics
  .filter(({ severity }) => severity <= DiagnosticSeverity.Warning)
  .map(({ path, message }) => `${path.join("/")}: ${message}`);
const messages = document?.allMessages().all().map((message) => message.name()) ?? [];
console.log(JSON.stringify({ faults, messages }));
