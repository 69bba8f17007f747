"""The reports of a night: HTML, JUnit XML, Markdown, JSON, and a summary for the terminal."""
