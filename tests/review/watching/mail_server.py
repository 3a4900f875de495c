"""A loopback SMTP server."""

import contextlib
import email
import email.policy
import socketserver
import threading


class _Session(socketserver.StreamRequestHandler):
    def handle(self):
        self.say("220 ready")
        for line in self.rfile:
            verb = line[:4].decode().upper()
            if verb in self.server.replies:
                self.say(self.server.replies[verb])
            elif verb == "DATA":
                self.say("354 go on")
                data = b"".join(iter(self.rfile.readline, b".\r\n"))
                self.server.inbox.append(email.message_from_bytes(data, policy=email.policy.SMTP))
                self.say("250 taken")
            else:
                usual = {"EHLO": "250-hello\r\n250 AUTH PLAIN", "AUTH": "235 in", "QUIT": "221 bye"}
                self.say(usual.get(verb, "250 ok"))

    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())


@contextlib.contextmanager
def mail_server():
    """`inbox` holds what it took, and `replies` maps a verb to another reply than the usual."""
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), _Session) as server:
        server.inbox, server.replies, server.daemon_threads = [], {}, True
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
