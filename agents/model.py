"""A scripted model on loopback, which speaks each agent's API and keeps the requests that it gets."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    """A tool call. A free-form tool takes a string as its arguments."""

    name: str
    arguments: dict | str
    namespace: str = ""
    fills_context: bool = False


@dataclass
class Request:
    body: dict
    texts: list[str] = field(init=False)

    def __post_init__(self):
        self.texts = list(strings({key: value for key, value in self.body.items() if key != "tools"}))

    @property
    def text(self):
        """All that the model reads, but for its tools."""
        return "\n".join(self.texts)

    @property
    def tools(self):
        return "\n".join(strings(self.body.get("tools")))


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from strings(item)


def tokens(answer):
    return 10_000_000 if isinstance(answer, Call) and answer.fills_context else 10


def anthropic_messages(answer, number):
    if isinstance(answer, str):
        block, delta, reason = {"type": "text", "text": ""}, {"type": "text_delta", "text": answer}, "end_turn"
    else:
        block = {"type": "tool_use", "id": f"toolu_{number}", "name": answer.name, "input": {}}
        delta, reason = {"type": "input_json_delta", "partial_json": json.dumps(answer.arguments)}, "tool_use"
    usage = {"input_tokens": 10, "output_tokens": 1}
    message = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": "mock", "content": []}
    return [
        {"type": "message_start", "message": message | {"usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": reason}, "usage": usage},
        {"type": "message_stop"},
    ]


def openai_responses(answer, number):
    item = {"id": f"item_{number}"}
    if isinstance(answer, str):
        item |= {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": answer}]}
    else:
        item |= {"call_id": f"call_{number}", "name": answer.name}
        item |= {"namespace": answer.namespace} if answer.namespace else {}
        if isinstance(answer.arguments, str):
            item |= {"type": "custom_tool_call", "input": answer.arguments}
        else:
            item |= {"type": "function_call", "arguments": json.dumps(answer.arguments)}
    usage = {"input_tokens": tokens(answer), "output_tokens": 1, "total_tokens": tokens(answer) + 1}
    response = {"id": f"response_{number}"}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "output_index": 0, "item": item},
        {
            "type": "response.completed",
            "response": response | {"status": "completed", "output": [item], "usage": usage},
        },
    ]


def openai_chat(answer, number):
    if isinstance(answer, str):
        delta, reason = {"content": answer}, "stop"
    else:
        function = {"name": answer.name, "arguments": json.dumps(answer.arguments)}
        call = {"index": 0, "id": f"call_{number}", "type": "function", "function": function}
        delta, reason = {"tool_calls": [call]}, "tool_calls"
    chunk = {"id": f"chat_{number}", "object": "chat.completion.chunk", "created": 1, "model": "mock"}
    usage = {"prompt_tokens": tokens(answer), "completion_tokens": 1, "total_tokens": tokens(answer) + 1}
    return [
        chunk | {"choices": [{"index": 0, "delta": {"role": "assistant"} | delta, "finish_reason": None}]},
        chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage},
        "[DONE]",
    ]


def gemini(answer, _number):
    is_text = isinstance(answer, str)
    part = {"text": answer} if is_text else {"functionCall": {"name": answer.name, "args": answer.arguments}}
    candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
    return [{"candidates": [candidate], "usageMetadata": {"promptTokenCount": 10, "totalTokenCount": 11}}]


APIS = {
    "/messages": anthropic_messages,
    "/responses": openai_responses,
    "/chat/completions": openai_chat,
    ":streamGenerateContent": gemini,
    ":generateContent": gemini,
}


def server_sent(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    return (f"event: {event['type']}\n" if "type" in event else "") + f"data: {json.dumps(event)}\n\n"


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        self.reply(404, "application/json", "{}")

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        path = self.path.split("?")[0]
        api = next((api for end, api in APIS.items() if path.endswith(end)), None)
        if api is None:
            return self.reply(200, "application/json", '{"input_tokens":10,"totalTokens":10}')
        with self.server.lock:
            self.server.count += 1
            events = api(self.server.answer(Request(body)), self.server.count)
        if path.endswith(":generateContent"):
            return self.reply(200, "application/json", json.dumps(events[0]))
        self.reply(200, "text/event-stream", "".join(map(server_sent, events)))

    def reply(self, status, kind, text):
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(text.encode())))
        self.end_headers()
        self.wfile.write(text.encode())


class LoopbackServer(ThreadingHTTPServer):
    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class Model(LoopbackServer):
    """`answer` takes a Request, and gives a text or a Call."""

    def __init__(self, answer):
        self.answer, self.lock, self.count = answer, threading.Lock(), 0
        super().__init__(Handler)
