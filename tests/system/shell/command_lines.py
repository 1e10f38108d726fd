"""Random and oversized shell command lines, valid and invalid."""

import random

TOKENS = [
    *"ls cat rm cd git sed xargs find echo sudo env export tee cp mv for in do done if then fi".split(),
    *"-rf -i -n -- - . .. / ~ * src/a.ts .env X=1 $X ${X} $HOME $( ) ( { } ` ' \" \\ # = [ ] é".split(),
    *"&& || ; | |& & > >> < <<EOF <<'EOF' EOF <<< 2>&1 <( $(( ))".split(),
    *("\n", "\t", "\0", "\ud800", "''", '"a $(pwd)"'),
]


def generate_random_lines(seed, count):
    """Yield `count` random sequences of `TOKENS`, reproducibly for `seed`."""
    rng = random.Random(seed)
    for _ in range(count):
        tokens = rng.choices(TOKENS, k=rng.randint(0, 12))
        yield "".join(token + rng.choice([" ", " ", " ", ""]) for token in tokens)


OVERSIZED_LINES = {
    "long chain": " && ".join(["ls src"] * 1500),
    "long pipeline": " | ".join(["cat a"] * 1000),
    "deep subshells": "(" * 3000 + "ls" + ")" * 3000,
    "deep substitutions": "echo " + '"ab $(echo ' * 2000 + "a" + ')"' * 2000,
    "unclosed substitutions": "$(" * 3000,
    "many words": "cat " + "a " * 6000,
    "many wrappers": "sudo " * 3000 + "ls",
    "many assignments": "X=1; " * 1500 + "ls",
    "open braces": "echo a" + "{" * 50_000,
    "open brace lists": "echo a{" + "," * 50_000,
    "quoted braces": "grep '" + "{" * 9_000 + "' a",
    "one long word": "a" * 1_000_000,
    "nested shells": "bash -c " * 500 + "ls",
    "unclosed here-documents": "make " + "\"$(cat <<'EOF'\n" * 500,
}
