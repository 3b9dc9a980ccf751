/** A model on loopback that does as it is told, in the streaming forms of Anthropic, OpenAI and Google. */
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text as bodyOf } from "node:stream/consumers";

export interface Call {
  tool: RegExp;
  /** Text for a tool that takes free text. */
  input: object | string;
  /** Where a client keeps the tool behind its search. */
  hidden?: Pick<Named, "name" | "namespace">;
}

type Named = { name: string; namespace?: string; input: Call["input"]; id: string };
type Listed = { name?: string; function?: Listed; functionDeclarations?: Listed[]; tools?: Listed[] };

/** `turns` says what to do at each request that offers tools: call one, or with undefined end the turn. */
export async function standInModel() {
  const [turns, requests]: [(Call | undefined)[], string[]] = [[], []];
  const server = createServer(async (request, response) => {
    const [body, path] = [await bodyOf(request), request.url ?? ""];
    const form = Object.entries(FORMS).find(([ending]) => path.split("?")[0].endsWith(ending))?.[1];
    if (!form) return void response.writeHead(404).end("{}");
    const tools = toolsIn(JSON.parse(body).tools);
    const call = tools.length > 0 && requests.push(body) ? turns.shift() : undefined;
    const tool = call && (tools.find(({ name }) => call.tool.test(name)) ?? call.hidden);
    if (call && !tool) console.log(`No tool is ${call.tool}, among ${tools.map(({ name }) => name)}`);
    response.writeHead(200, { "content-type": "text/event-stream" });
    for (const event of form(tool && { ...tool, input: call.input, id: `call_${requests.length}` }))
      response.write(`${"type" in event ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`);
    response.end(path.endsWith("completions") ? "data: [DONE]\n\n" : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { url, turns, requests, close: () => server.close().closeAllConnections() };
}

function toolsIn(listed: Listed[] = [], namespace?: string): Pick<Named, "name" | "namespace">[] {
  return listed.flatMap((each) => {
    const inner = each.functionDeclarations ?? each.tools;
    return inner ? toolsIn(inner, each.name) : { name: (each.function ?? each).name ?? "", namespace };
  });
}

const DONE = "Done.";
const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };

/** By the end of the path. */
const FORMS: Record<string, (call?: Named) => object[]> = {
  "/messages": (call) => [
    {
      type: "message_start",
      message: {
        id: `m_${call?.id ?? Date.now()}`,
        type: "message",
        role: "assistant",
        model: "stand-in",
        content: [],
        usage,
      },
    },
    {
      type: "content_block_start",
      index: 0,
      content_block: call
        ? { type: "tool_use", id: call.id, name: call.name, input: {} }
        : { type: "text", text: "" },
    },
    {
      type: "content_block_delta",
      index: 0,
      delta: call
        ? { type: "input_json_delta", partial_json: JSON.stringify(call.input) }
        : { type: "text_delta", text: DONE },
    },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage },
    { type: "message_stop" },
  ],
  "/responses": (call) => {
    const { id: call_id, name, namespace, input } = call ?? {};
    const called =
      typeof input === "string"
        ? { type: "custom_tool_call", input }
        : { type: "function_call", arguments: JSON.stringify(input) };
    const item = call
      ? { ...called, call_id, name, namespace }
      : { type: "message", role: "assistant", content: [{ type: "output_text", text: DONE }] };
    return [
      { type: "response.output_item.done", item },
      { type: "response.completed", response: { id: "r", usage } },
    ];
  },
  "/completions": (call) => {
    const tool_calls = call && [
      {
        index: 0,
        id: call.id,
        type: "function",
        function: { name: call.name, arguments: JSON.stringify(call.input) },
      },
    ];
    const delta = { role: "assistant", content: call ? null : DONE, tool_calls };
    return [{ id: "c", choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }] }];
  },
  ":streamGenerateContent": (call) => {
    const parts = [call ? { functionCall: { name: call.name, args: call.input } } : { text: DONE }];
    return [{ candidates: [{ content: { role: "model", parts }, finishReason: "STOP" }] }];
  },
};
