import threading
from concurrent.futures import Future

from pydantic import BaseModel

from generation.calling import Ask, Caller
from generation.config import AgentConfig
from generation.journal import Journal

FINE = {"text": "fine"}


class Word(BaseModel):
    text: str


def ask(prompt="?", *, journal=None, limiter=None, is_urgent=False, web_search=False, **settings):
    """One call of the fact checker's. Gives the model that answered."""
    config = AgentConfig(**{"model": "local:first"} | settings)
    caller = Caller(config, journal or Journal(), limiter, is_urgent=is_urgent)
    question = Ask("fact_checker", "v1", "Answer.", prompt, Word, web_search=web_search)
    return caller.ask("step", question).model


def meanwhile(function, *arguments, **options):
    """On a thread that cannot keep a failed test from ending."""
    future = Future()

    def run():
        try:
            future.set_result(function(*arguments, **options))
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def models_asked(server):
    return [call.model for call in server.calls]
