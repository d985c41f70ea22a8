"""The WebSocket: the consumer, its frames, and handing events to sockets."""
