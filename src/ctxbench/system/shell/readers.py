"""Convert tree-sitter nodes to words and subcommands, correcting the errors of the Bash grammar."""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import (
    GLOB_CHARACTER,
    Construct,
    ConstructKind,
    LiteralHeredoc,
    Redirect,
    Span,
    Subcommand,
    Word,
)

SIMPLE_COMMAND_NODE_TYPES = (
    "command",
    "declaration_command",
    "unset_command",
    "test_command",
    "variable_assignment",
    "variable_assignments",
)
REDIRECT_NODE_TYPES = ("file_redirect", "heredoc_redirect", "herestring_redirect")

_CONCATENATION_NODE_TYPES = ("concatenation", "command_name", "variable_assignment", "translated_string")
_HEREDOC_NODE_TYPES = ("<<", "<<-", "file_descriptor", "heredoc_start", "heredoc_body", "heredoc_end", "comment")
_CONTINUATION_NODE_TYPES = ("pipeline", "&&", "||")
_EXPANSION_KINDS = frozendict(
    {
        "expansion": ConstructKind.PARAMETER_EXPANSION,
        "process_substitution": ConstructKind.PROCESS_SUBSTITUTION,
        "command_substitution": ConstructKind.SUBSTITUTION,
        "simple_expansion": ConstructKind.VARIABLE,
        "arithmetic_expansion": ConstructKind.ARITHMETIC,
        "brace_expression": ConstructKind.BRACE_EXPANSION,
        "array": ConstructKind.ARRAY,
        "subscript": ConstructKind.ARRAY,
    }
)
_EMBEDDED_KINDS = frozendict(
    {
        ConstructKind.SUBSTITUTION: ConstructKind.EMBEDDED_SUBSTITUTION,
        ConstructKind.VARIABLE: ConstructKind.EMBEDDED_VARIABLE,
    }
)

_ESCAPE = define_regex(r"\\(.)", re.DOTALL)
_QUOTED_ESCAPE = define_regex(r'\\([$`"\\])|\\\n')
_BRACE_LIST = define_regex(
    r"""\{ (?=[^{}\s]*+\}) [^{}\s]*? (?:,|\.\.)  # {a,b} or {1..3}
      | \{ [^{}]*+ \} \.\.                       # {a}..
    """,
    re.VERBOSE,
)
_HIDDEN_COMMENT = define_regex(r"\n[ \t]*#")
_CONSTANT_ARITHMETIC = define_regex(r"\$\(\([\d\s+\-*/%()<>=!&|^~?:,]*\)\)")
# Claude Code treats "$(cat <<'EOF' … EOF)", the usual form of a commit message, as literal text.
_LITERAL_HEREDOC = define_regex(
    r"""\$\( \s* cat [ \t]+ <<-? [ \t]* (?P<quote>['"]) (?P<marker>[\w-]+) (?P=quote) [ \t]* \n
        (?P<body>.*?) \n
        \t* (?P=marker) \n \s* \)
    """,
    re.DOTALL | re.VERBOSE,
)
# Such a here-document is not literal if its body could make awk run a command, or could read the environment.
_AWK_LIKE_TEXT = define_regex(
    r"""(?<![A-Za-z_]) (?:system|extension) \s*+ \(
      | (?<!\|) \| (?: &? \s*+ getline\b | [^|;{}\#"]*+ " )     # a pipe from or to a command
      | @ (?: (?:load|include)\b | [A-Za-z_][\w:]*+ (?:\[[^\]@]*+\])*+ \s*+ \( )  # a library or an indirect call
      | "/inet[46]?/
      | /proc/ [^/\s]++ /environ
    """,
    re.VERBOSE,
)
_FLAG = define_regex(r"--?\w")
_COMMENT = define_regex(r"[ \t]+#")


class WordReader:
    """Reads the words of the command line `text`, and collects the constructs that occur in them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.constructs: list[Construct] = []
        self.nested_expansions: list[tuple[Node, Construct]] = []  # may contain subcommands; the parser visits them
        # The state of the word that is being read.
        self._is_dynamic = self._has_glob = self._has_home_variable = False
        self._quoted_fragments: list[str] = []
        self._captured_span: Span | None = None
        self._heredoc: LiteralHeredoc | None = None

    def read(self, nodes: Sequence[Node], *, is_captured: bool = False) -> Word:
        """Return the word formed by the adjacent `nodes`. `is_captured` means that it is assigned to a variable."""
        value_node = nodes[0].child_by_field_name("value") or nodes[0]
        self._captured_span = get_node_span(value_node) if is_captured else None
        self._is_dynamic = self._has_glob = self._has_home_variable = False
        self._quoted_fragments = []
        self._heredoc = None

        span = nodes[0].start_byte, nodes[-1].end_byte
        text = self.text[span[0] : span[1]]
        value = "".join(self._read_value(node) for node in nodes)
        if "{" in text and _is_concatenation(nodes) and _BRACE_LIST.search(text):
            self._is_dynamic = self._is_dynamic or not re.search("['\"]", text)
            self.add_construct(ConstructKind.BRACE_EXPANSION, span)
        if self._is_dynamic and _FLAG.match(value):
            self.add_construct(ConstructKind.DYNAMIC_FLAG, span)
        if any(_HIDDEN_COMMENT.search(fragment) for fragment in self._quoted_fragments):
            self.add_construct(ConstructKind.HIDDEN_COMMENT, span)
        return Word(text, value, span, self._is_dynamic, self._has_glob, self._has_home_variable, self._heredoc)

    def add_construct(self, kind: ConstructKind, span: Span) -> Construct:
        """Record and return a construct of `kind` at `span`."""
        construct = Construct(kind, span)
        self.constructs.append(construct)
        return construct

    def get_text(self, node: Node) -> str:
        """Return the source text of `node`."""
        return self.text[node.start_byte : node.end_byte]

    def _read_value(self, node: Node) -> str:
        """Return the text of `node` without quotes and escapes."""
        text = self.get_text(node)
        if node.type in _CONCATENATION_NODE_TYPES:
            return "".join(self._read_value(child) for child in node.children)
        if node.type in _EXPANSION_KINDS:
            is_captured = node.type == "command_substitution" and get_node_span(node) == self._captured_span
            return self._read_expansion(node, is_embedded=is_captured)
        if node.type == "$":
            self.add_construct(ConstructKind.LONE_DOLLAR, get_node_span(node))
        if node.type == "string":
            return self._read_double_quoted(node)
        if node.type == "raw_string":
            self._quoted_fragments.append(text)
            return text[1:-1]
        if node.type == "ansi_c_string":
            self.add_construct(ConstructKind.SPECIAL_QUOTING, get_node_span(node))
            return text[2:-1]
        self._has_glob = self._has_glob or bool(GLOB_CHARACTER.search(_ESCAPE.sub("", text)))
        return _ESCAPE.sub(r"\1", text)

    def _read_double_quoted(self, node: Node) -> str:
        """Return the value of a double-quoted string, in which literal fragments alternate with expansions."""
        expansions = [child for child in node.children if self._is_expansion(child)]
        spans = [self._get_trimmed_span(expansion) for expansion in expansions]
        starts = [node.start_byte + 1, *(end for _, end in spans)]
        ends = [*(start for start, _ in spans), node.end_byte - 1]
        literals = [self.text[start:end] for start, end in zip(starts, ends, strict=True)]
        self._quoted_fragments += literals

        is_embedded = sum(map(len, literals)) > 1
        is_whole_string = not any(literals)
        fragments = [_QUOTED_ESCAPE.sub(r"\1", literals[0])]
        for expansion, literal in zip(expansions, literals[1:], strict=True):
            fragments.append(self._read_expansion(expansion, is_embedded=is_embedded, is_whole_string=is_whole_string))
            fragments.append(_QUOTED_ESCAPE.sub(r"\1", literal))
        return "".join(fragments)

    def _is_expansion(self, node: Node) -> bool:
        # The grammar parses the "$ b" of "a$ b" as a variable.
        return node.type in _EXPANSION_KINDS and self.get_text(node).lstrip()[1:2] != " "

    def _get_trimmed_span(self, node: Node) -> Span:
        """Return the span of the expansion `node` without the leading whitespace that the grammar includes."""
        return node.end_byte - len(self.get_text(node).lstrip()), node.end_byte

    def _read_expansion(self, node: Node, *, is_embedded: bool, is_whole_string: bool = False) -> str:
        """Return the value of the expansion `node`, and record a construct unless Claude Code treats it as literal.

        Claude Code accepts more expansions next to other quoted text (`is_embedded`), and a literal here-document that
        fills its quotes (`is_whole_string`).
        """
        text = self.get_text(node).lstrip()
        if text == "$HOME":
            self._has_home_variable = True
            return text
        if _CONSTANT_ARITHMETIC.fullmatch(text):
            return text
        kind = _EXPANSION_KINDS[node.type]
        heredoc = _LITERAL_HEREDOC.fullmatch(text)
        if heredoc and _AWK_LIKE_TEXT.search(heredoc["body"]):
            kind = ConstructKind.AWK_LIKE_HEREDOC
        elif heredoc and is_whole_string:
            self._heredoc = self._heredoc or LiteralHeredoc(self._get_trimmed_span(node), heredoc["body"])
            return heredoc["body"]
        elif is_embedded and not heredoc:
            kind = _EMBEDDED_KINDS.get(kind, kind)
        self._is_dynamic = True
        self.nested_expansions.append((node, self.add_construct(kind, self._get_trimmed_span(node))))
        return text


class SubcommandReader:
    """Collects the assignments, words and redirects of one subcommand."""

    def __init__(self, word_reader: WordReader) -> None:
        self.nested_nodes: list[Node] = []  # other commands that the grammar makes children of this one
        self._word_reader = word_reader
        self._assignment_nodes: list[Node] = []
        self._word_nodes: list[Node] = []
        self._redirects: list[Redirect] = []

    def read(
        self, command_node: Node | None, redirect_nodes: list[Node], enclosing_constructs: tuple[Construct, ...]
    ) -> Subcommand:
        """Return the subcommand formed by `command_node` and the `redirect_nodes` that follow it."""
        if command_node is not None:
            self._read_command(command_node)
        for redirect_node in redirect_nodes:
            self._read_redirect(redirect_node)
        assignments = tuple(self._word_reader.read([node], is_captured=True) for node in self._assignment_nodes)
        words = tuple(self._word_reader.read(nodes) for nodes in self._group_into_words(self._word_nodes))

        word_spans = [word.span for word in assignments + words]
        self._check_redirect_positions(max(word_spans, default=None))
        spans = word_spans + [redirect.span for redirect in self._redirects]
        span = min((start for start, _ in spans), default=0), max((end for _, end in spans), default=0)
        return Subcommand(words, span, assignments, tuple(self._redirects), enclosing_constructs=enclosing_constructs)

    def _check_redirect_positions(self, last_word_span: Span | None) -> None:
        """Record each redirect that closes a descriptor, does not follow the last word, or precedes a comment."""
        for redirect in self._redirects:
            if redirect.operator.endswith("&-") or last_word_span is None or last_word_span > redirect.span:
                self._word_reader.add_construct(ConstructKind.MISPLACED_REDIRECT, redirect.span)
            elif not redirect.operator.startswith("<<") and _COMMENT.match(self._word_reader.text, redirect.span[1]):
                self._word_reader.add_construct(ConstructKind.COMMENTED_REDIRECT, redirect.span)

    def _read_command(self, node: Node) -> None:
        if node.type == "test_command":
            self._word_nodes += _iter_test_words(node)
            return
        children = [node] if node.type == "variable_assignment" else node.children
        for child in children:
            if child.type in REDIRECT_NODE_TYPES:
                self._read_redirect(child)
            elif child.type == "variable_assignment" and not self._word_nodes:
                self._assignment_nodes.append(child)
            elif child.type == "subshell":
                self.nested_nodes.append(child)
            elif child.type != "comment" and child.end_byte > child.start_byte:
                self._word_nodes.append(child)

    def _read_redirect(self, node: Node) -> None:
        children = node.children
        descriptor = self._word_reader.get_text(children.pop(0)) if children[0].type == "file_descriptor" else ""
        operator, *operands = children
        if node.type == "heredoc_redirect":
            self._read_heredoc(node, operator.type, descriptor)
            return
        # In `git > out push`, the grammar parses `push` as a second target. It is an argument.
        node_groups = self._group_into_words(operands)
        target = None
        if node_groups and not operator.type.endswith("-"):
            target = self._word_reader.read(node_groups.pop(0))
        self._word_nodes += [*nodes for nodes in node_groups]
        end = target.span[1] if target else operator.end_byte
        self._redirects.append(Redirect(operator.type, target, (node.start_byte, end), descriptor))

    def _read_heredoc(self, node: Node, operator: str, descriptor: str) -> None:
        children_by_type = {child.type: child for child in node.children}
        marker_node = children_by_type.get("heredoc_start")
        body_node = children_by_type.get("heredoc_body")
        marker = self._word_reader.read([marker_node]) if marker_node else None
        body = self._word_reader.get_text(body_node) if body_node else ""
        span = node.start_byte, (marker_node or node).end_byte
        self._redirects.append(Redirect(operator, marker, span, descriptor, body))
        if marker is None or marker.text[:1] not in "'\"\\":
            self._word_reader.add_construct(ConstructKind.UNQUOTED_HEREDOC, span)
            if body_node:
                self.nested_nodes.append(body_node)
        self._read_after_marker([child for child in node.children if child.type not in _HEREDOC_NODE_TYPES])

    def _read_after_marker(self, nodes: list[Node]) -> None:
        """Read the `nodes` that follow a here-document's marker on the same line."""
        if nodes:
            self._word_reader.add_construct(ConstructKind.COMPOUND_HEREDOC, (nodes[0].start_byte, nodes[-1].end_byte))
        for index, node in enumerate(nodes):
            if node.type in _CONTINUATION_NODE_TYPES:
                self.nested_nodes += nodes[index:]
                return
            if node.type in REDIRECT_NODE_TYPES:
                self._read_redirect(node)
            else:
                self._word_nodes.append(node)

    def _group_into_words(self, nodes: list[Node]) -> list[list[Node]]:
        """Return `nodes` grouped by word. The grammar splits a word at a line continuation and after a lone `$`."""
        groups: list[list[Node]] = []
        for node in nodes:
            if groups and self._word_reader.text[groups[-1][-1].end_byte : node.start_byte] in ("", "\\\n"):
                groups[-1].append(node)
            else:
                groups.append([node])
        return groups


def get_node_span(node: Node) -> Span:
    """Return the span of `node`. Byte offsets equal character offsets, because the parser masks non-ASCII text."""
    return node.start_byte, node.end_byte


def _is_concatenation(nodes: Sequence[Node]) -> bool:
    """Return whether `nodes` are anything other than a single quoted string or a single expansion."""
    node = nodes[0].children[0] if nodes[0].type == "command_name" else nodes[0]
    return len(nodes) > 1 or node.type in ("concatenation", "word")


def _iter_test_words(test_node: Node) -> Iterator[Node]:
    """Yield the words of `[ … ]`, which the grammar arranges as an expression tree."""
    stack = [test_node]
    while stack:
        node = stack.pop()
        if node is test_node or node.type.endswith("_expression"):
            stack += reversed(node.children)
        else:
            yield node
