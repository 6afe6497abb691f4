"""Completion in bash, which cuts `--set aid=off` into four words where other shells keep two."""

import os

from click.shell_completion import BashComplete, CompletionItem, add_completion_class, split_arg_string


@add_completion_class
class _Bash(BashComplete):
    def get_completion_args(self) -> tuple[list[str], str]:
        words, place = split_arg_string(os.environ["COMP_WORDS"]), int(os.environ["COMP_CWORD"])
        joined: list[str] = []
        for word in [*words, ""][1 : place + 1]:
            if joined and (word in ("=", ":") or joined[-1].endswith(("=", ":"))):
                joined[-1] += word
            else:
                joined.append(word)
        self._typed = joined[-1] if joined else ""
        return joined[:-1], self._typed

    def format_completion(self, item: CompletionItem) -> str:
        """Bash replaces only what follows the last sign."""
        kept = self._typed[: max(self._typed.rfind("="), self._typed.rfind(":")) + 1]
        value = str(item.value)
        overlap = next(kept[start:] for start in range(len(kept) + 1) if value.startswith(kept[start:]))
        return f"{item.type},{value.removeprefix(overlap)}"
