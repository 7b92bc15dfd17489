"""Serves the git repositories of a folder over HTTP on loopback, through `git http-backend`."""

import os
import subprocess
from http.server import BaseHTTPRequestHandler

from model import LoopbackServer


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        path, _, query = self.path.partition("?")
        variables = {
            "PATH": os.environ["PATH"],
            "GIT_PROJECT_ROOT": str(self.server.folder),
            "GIT_HTTP_EXPORT_ALL": "1",
            "GIT_PROTOCOL": self.headers.get("git-protocol", ""),
            "REQUEST_METHOD": self.command,
            "PATH_INFO": path,
            "QUERY_STRING": query,
            "CONTENT_TYPE": self.headers.get("content-type", ""),
        }
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        answer = subprocess.run(["git", "http-backend"], env=variables, input=body, capture_output=True).stdout
        self.wfile.write(b"HTTP/1.0 200 OK\r\n" + answer)

    do_POST = do_GET


class GitServer(LoopbackServer):
    def __init__(self, folder):
        self.folder = folder
        super().__init__(Handler)
