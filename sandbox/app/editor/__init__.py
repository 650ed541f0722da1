"""The editor's screen. The document, the tools and the rules are in `sandbox.editor`."""
