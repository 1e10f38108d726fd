"""Parse a shell command line with tree-sitter. Import this module lazily: loading the grammar is slow."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise

import tree_sitter_bash
from msgspec.structs import replace
from tree_sitter import Language, Node, Parser

from ctxbench.core.regexes import define_regex
from ctxbench.system.shell.command_line import (
    MAX_COMMAND_LINE_LENGTH,
    CommandLine,
    Construct,
    ConstructKind,
    Subcommand,
)
from ctxbench.system.shell.readers import (
    REDIRECT_NODE_TYPES,
    SIMPLE_COMMAND_NODE_TYPES,
    SubcommandReader,
    WordReader,
    get_node_span,
)
from ctxbench.system.shell.variables import classify_variable_constructs

_MAX_NESTING_DEPTH = 32  # enclosing constructs recorded for one subcommand

_OPERATORS = ("&&", "||", ";", "|", "|&", "&")
_CHAIN_NODE_TYPES = ("list", "pipeline", "negated_command", "redirected_statement")
_ENCLOSING_KINDS = frozendict(
    {
        "subshell": ConstructKind.SUBSHELL,
        "compound_statement": ConstructKind.GROUP,
        "case_statement": ConstructKind.CASE,
        "function_definition": ConstructKind.FUNCTION,
        "c_style_for_statement": ConstructKind.ARITHMETIC,
        "for_statement": ConstructKind.LOOP,
        "if_statement": ConstructKind.CONDITION,
        "while_statement": ConstructKind.CONDITION,
        "command_substitution": ConstructKind.SUBSTITUTION,
        "process_substitution": ConstructKind.PROCESS_SUBSTITUTION,
        "ERROR": ConstructKind.SYNTAX_ERROR,
    }
)

# Each match is replaced by % before the text is parsed.
_MASKED_CHARACTER = define_regex(
    r"""[^\x01-\x7f]  # not special to the shell; with one byte for each character, byte offsets are character offsets
      | (?<=[ \t]) - (?= [ \t]*+<< | [ \t]++\d++[<>] )  # a lone - before these redirects, which the grammar drops
    """,
    re.VERBOSE,
)
_HEREDOC = define_regex(
    r"""(?<!<) << (?P<tabs>-)? [ \t]*+ ['"\\]? (?P<marker>\w++) (?![.-]) .*+  # the opening line
        (?: \n (?! (?(tabs)\t*+) (?P=marker) (?:$|\)) ) .*+ )*+               # each line before the terminator
    """,
    re.MULTILINE | re.VERBOSE,
)

# Claude Code searches the raw text for these, including quoted text and here-documents.
_RAW_TEXT_PATTERNS = frozendict(
    {
        ConstructKind.UNUSUAL_CHARACTER: define_regex(
            r"[\x00-\x08\x0b-\x1f\x7f\xa0\u1680\u2000-\u200b\u2028\u2029\u202f\u205f\u3000\ufeff]"
        ),
        ConstructKind.ESCAPED_SPACE: define_regex(r"\\[ \t]"),
        ConstructKind.SPLIT_WORD: define_regex(r"(?<=[^ \t\n\\])\\\n"),
        ConstructKind.ZSH_SYNTAX: define_regex(r"~\[|(?<![^\s;&|])=[A-Za-z_]|<\d*-\d*>"),  # ~[name], =program, <1-9>
    }
)
_QUOTE_IN_BRACES = define_regex(
    r"""\\.                             # skip an escape,
      | '[^']*+'? | "(?:\\.|[^"\\])*+"?  # quoted text,
      | (?<!\S) \# [^\n{]*+             # and a comment
      | (?P<brace> \{ [^{}'"]*+ ['"] )
    """,
    re.DOTALL | re.VERBOSE,
)

type _EnclosingConstructs = tuple[Construct, ...]
type _PositionedOperator = tuple[int, str]


@lru_cache(maxsize=256)
def parse_command_line(text: str) -> CommandLine:
    """Return the subcommands, operators and constructs of `text`.

    Invalid input raises nothing: the result has a `SYNTAX_ERROR` construct and the subcommands that could be parsed.
    """
    root = _parse_syntax_tree(text)
    walker = _TreeWalker(text)
    walker.walk(root)
    word_reader = walker.word_reader
    if root.has_error and all(construct.kind is not ConstructKind.SYNTAX_ERROR for construct in word_reader.constructs):
        word_reader.add_construct(ConstructKind.SYNTAX_ERROR, (0, len(text)))

    in_source_order = sorted(walker.subcommands, key=lambda subcommand: subcommand.span)
    subcommands, operators = _attach_operators(text, in_source_order, sorted(walker.operators))
    constructs = [
        *classify_variable_constructs(text, subcommands, word_reader.constructs),
        *_find_raw_text_constructs(text),
    ]
    constructs.sort(key=lambda construct: construct.span)
    return CommandLine(text, subcommands, operators, tuple(constructs))


class _TreeWalker:
    """Collects subcommands and operators. It uses an explicit stack, because a chain of N commands nests N deep."""

    def __init__(self, text: str) -> None:
        self.word_reader = WordReader(text)
        self.subcommands: list[Subcommand] = []
        self.operators: list[_PositionedOperator] = []
        # Each entry is a node, the redirects that follow it, and the constructs that enclose it.
        self._stack: list[tuple[Node, list[Node], _EnclosingConstructs]] = []

    def walk(self, root: Node) -> None:
        """Visit `root` and its descendants."""
        self._push([root], ())
        while self._stack:
            node, redirects, enclosing = self._stack.pop()
            self._visit(node, redirects, enclosing)
            while self.word_reader.nested_expansions:
                expansion, construct = self.word_reader.nested_expansions.pop()
                # Each level repeats the text of the levels inside it, which is quadratic on an unbounded input.
                if len(enclosing) <= _MAX_NESTING_DEPTH or len(self.word_reader.text) <= MAX_COMMAND_LINE_LENGTH:
                    self._push(expansion.children, (*enclosing[:_MAX_NESTING_DEPTH], construct))

    def _push(self, nodes: list[Node], enclosing: _EnclosingConstructs) -> None:
        self._stack += [(node, [], enclosing) for node in nodes]

    def _visit(self, node: Node, redirects: list[Node], enclosing: _EnclosingConstructs) -> None:
        if node.type in SIMPLE_COMMAND_NODE_TYPES:
            self._add_subcommand(node, redirects, enclosing)
        elif node.type in _CHAIN_NODE_TYPES:
            self._visit_chain(node, redirects, enclosing)
        elif node.type in REDIRECT_NODE_TYPES:
            self._add_subcommand(None, [node, *redirects], enclosing)
        else:
            if redirects:
                self._add_subcommand(None, redirects, enclosing)
            self._visit_structure(node, enclosing)

    def _visit_chain(self, node: Node, redirects: list[Node], enclosing: _EnclosingConstructs) -> None:
        """Visit a list or a pipeline. The grammar attaches the redirect of `a && b > out` to the list, not to `b`."""
        elements = [child for child in node.children if child.type not in (*REDIRECT_NODE_TYPES, "comment")]
        redirects = [child for child in node.children if child.type in REDIRECT_NODE_TYPES] + redirects
        if node.type in ("list", "pipeline") and len(redirects) > 1 and redirects[-1].type == "heredoc_redirect":
            self.word_reader.add_construct(ConstructKind.COMPOUND_HEREDOC, get_node_span(redirects[0]))
        if redirects and elements and elements[-1].type == "test_command" and _rejects_test_redirect(node):
            self.word_reader.add_construct(ConstructKind.MISPLACED_REDIRECT, get_node_span(redirects[0]))
        self._push(elements[:-1], enclosing)
        if elements:
            self._stack.append((elements[-1], redirects, enclosing))
        else:
            self._add_subcommand(None, redirects, enclosing)

    def _visit_structure(self, node: Node, enclosing: _EnclosingConstructs) -> None:
        """Visit an operator, a compound command, or any other node that is not itself a subcommand."""
        if node.type in _OPERATORS and not (node.parent and node.parent.type.endswith(("_expression", "case_item"))):
            self.operators.append((node.start_byte, node.type))
            if node.type == "&":
                self.word_reader.add_construct(ConstructKind.BACKGROUND, get_node_span(node))
        value_nodes = node.children_by_field_name("value") if node.type == "for_statement" else []
        if kind := _ENCLOSING_KINDS.get(node.type):
            variable_node = node.child_by_field_name("variable")
            variable = self.word_reader.get_text(variable_node) if variable_node else ""
            values = tuple(self.word_reader.read([value_node], is_captured=True) for value_node in value_nodes)
            construct = Construct(kind, get_node_span(node), variable, values)
            self.word_reader.constructs.append(construct)
            enclosing = (*enclosing[:_MAX_NESTING_DEPTH], construct)
        visited_ids = {value_node.id for value_node in value_nodes}
        self._push([child for child in node.children if child.id not in visited_ids], enclosing)

    def _add_subcommand(self, node: Node | None, redirects: list[Node], enclosing: _EnclosingConstructs) -> None:
        reader = SubcommandReader(self.word_reader)
        subcommand = reader.read(node, redirects, enclosing)
        if subcommand.span[1] > subcommand.span[0]:
            self.subcommands.append(subcommand)
        self._push(reader.nested_nodes, enclosing)


@cache
def _get_parser() -> Parser:
    return Parser(Language(tree_sitter_bash.language()))


def _parse_syntax_tree(text: str) -> Node:
    """Return the root node for `text`, after masking what the grammar misparses. Masking preserves every offset."""
    masked_text = _HEREDOC.sub(_mask_false_terminators, _MASKED_CHARACTER.sub("%", text))
    return _get_parser().parse(masked_text.encode()).root_node


def _mask_false_terminators(heredoc: re.Match[str]) -> str:
    """Return `heredoc` with each line that starts with its marker (`EOFError`) masked. The grammar would end there."""
    return re.sub(rf"(\n[ \t]*+)(?={heredoc['marker']})\w", r"\1%", heredoc[0])


def _attach_operators(
    text: str, subcommands: list[Subcommand], tree_operators: list[_PositionedOperator]
) -> tuple[tuple[Subcommand, ...], tuple[str, ...]]:
    """Return `subcommands` with `preceding_operator` set, and all operators in source order.

    The syntax tree has no node for a newline between commands, so those are added to `tree_operators` from `text`.
    """
    operators = list(tree_operators)
    attached = subcommands[:1]
    for previous, subcommand in pairwise(subcommands):
        gap_start, gap_end = previous.span[1], subcommand.span[0]
        index = bisect_left(tree_operators, (gap_end, "")) - 1
        operator = ""
        if index >= 0 and tree_operators[index][0] >= gap_start:
            operator = tree_operators[index][1]
        elif (newline_offset := text.find("\n", gap_start, gap_end)) >= 0:
            operator = "\n"
            operators.append((newline_offset, operator))
        attached.append(replace(subcommand, preceding_operator=operator))
    return tuple(attached), tuple(operator for _, operator in sorted(operators))


def _find_raw_text_constructs(text: str) -> Iterator[Construct]:
    """Yield the constructs that Claude Code detects in `text` without parsing it, at most one of each kind."""
    if len(text) > MAX_COMMAND_LINE_LENGTH:
        yield Construct(ConstructKind.TOO_LONG, (MAX_COMMAND_LINE_LENGTH, len(text)))
    for kind, pattern in _RAW_TEXT_PATTERNS.items():
        if match := pattern.search(text):
            yield Construct(kind, match.span())
    if "{" in text:
        for match in _QUOTE_IN_BRACES.finditer(text):
            if match["brace"]:
                yield Construct(ConstructKind.QUOTE_IN_BRACES, match.span())
                break


def _rejects_test_redirect(chain_node: Node) -> bool:
    """Return whether a redirect after the `[ … ]` that ends `chain_node` makes the line opaque.

    Such a redirect is accepted only at the end of a list that no pipe follows.
    """
    if chain_node.type == "redirected_statement":
        return True
    statement = chain_node.parent
    return bool(chain_node.type == "list" and statement and statement.parent and statement.parent.type == "pipeline")
