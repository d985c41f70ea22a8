"""Throwaway Postgres, Redis, servers and workers on loopback, for the tests and the other tools."""

from tools.stack.deployments import Cluster, Deployment, Embedded, Server, Worker
from tools.stack.process import Process, StackError, exit_on_sigterm, free_port, wait_for
from tools.stack.programs import MissingProgram, find_chromium, find_program
from tools.stack.services import Postgres, Redis, Services

__all__ = [
    "Cluster",
    "Deployment",
    "Embedded",
    "MissingProgram",
    "Postgres",
    "Process",
    "Redis",
    "Server",
    "Services",
    "StackError",
    "Worker",
    "exit_on_sigterm",
    "find_chromium",
    "find_program",
    "free_port",
    "wait_for",
]
