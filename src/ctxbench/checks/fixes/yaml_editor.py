"""An editor for nested values in a YAML file or in frontmatter, with the interface of `JsonEditor`."""

import json
from collections.abc import Iterator
from typing import Any

lazy import yaml

from ctxbench.checks.fixes.editors import TextEditor, format_yaml_value
from ctxbench.claude.config.frontmatter import parse_frontmatter
from ctxbench.claude.config.json_document import KeyPath
from ctxbench.system.edits import EditError


class YamlEditor(TextEditor):
    """Edits the YAML of a file, or the frontmatter of a `.md` file. It refuses to replace a block collection."""

    def get_value(self, keys: KeyPath = ()) -> Any:
        """Return the value at `keys`, or None if there is none."""
        _, node = self._find_member(keys)
        try:
            return yaml.SafeLoader("").construct_document(node) if node else None
        except (yaml.YAMLError, ValueError, RecursionError) as error:
            raise EditError(f"{self.path} has a YAML value that cannot be read.") from error

    def set_value(self, keys: KeyPath, value: Any) -> None:
        """Replace the scalar or flow collection at `keys`, or add it to the mapping at `keys[:-1]`."""
        text = format_yaml_value(value) if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
        if isinstance(value, str) and "," in text:
            text = json.dumps(value, ensure_ascii=False)  # A plain scalar in a flow collection ends at a comma.
        if node := self._find_member(keys)[1]:
            if isinstance(node, yaml.CollectionNode) and not node.flow_style:
                raise EditError(f"The value at {keys} in {self.path} is a block collection.")
            self.replace_span(node.start_mark.index, self._find_end(node), text)
            return
        _, parent = self._find_member(keys[:-1])
        if not isinstance(parent, yaml.MappingNode) or not parent.value:
            raise EditError(f"{self.path} has no mapping at {keys[:-1]}.")
        key_node, value_node = parent.value[-1]
        offset = self._find_end(value_node)
        if parent.flow_style:
            self.replace_span(offset, offset, f", {keys[-1]}: {text}")
        else:
            offset = self._find_line_end(offset)
            self.replace_span(offset, offset, f"\n{' ' * key_node.start_mark.column}{keys[-1]}: {text}")

    def rename_key(self, keys: KeyPath, new_key: str) -> None:
        """Rename the member at `keys`, unless its mapping has a member `new_key`."""
        key_node, _ = self._find_member(keys)
        if key_node is None or self._find_member((*keys[:-1], new_key))[1]:
            raise EditError(f'The key at {keys} in {self.path} cannot be renamed to "{new_key}".')
        self.replace_span(key_node.start_mark.index, key_node.end_mark.index, new_key)

    def remove_value(self, keys: KeyPath) -> None:
        """Remove the member at `keys` from a mapping that has other members."""
        _, parent = self._find_member(keys[:-1])
        key_node, node = self._find_member(keys)
        if not (parent and key_node and node) or len(parent.value) < 2:
            raise EditError(f"The value at {keys} in {self.path} cannot be removed.")
        index = parent.value.index((key_node, node))
        if index == 0:
            self.replace_span(key_node.start_mark.index, parent.value[1][0].start_mark.index, "")
        elif isinstance(parent, yaml.MappingNode) and parent.flow_style:
            self.replace_span(self._find_end(parent.value[index - 1][1]), self._find_end(node), "")
        else:
            start = len(self.text[: key_node.start_mark.index].rstrip())
            self.replace_span(start, self._find_line_end(self._find_end(node)), "")

    def _find_member(self, keys: KeyPath) -> tuple[yaml.Node | None, yaml.Node | None]:
        """Return the nodes of the key and of the value at `keys`. A sequence item has no key node."""
        key_node, node = None, self._compose()
        for key in keys:
            members = {name: (name_node, child) for name, name_node, child in _iter_members(node)}
            key_node, node = members.get(key, (None, None))
        return key_node, node

    def _compose(self) -> yaml.Node | None:
        """Return the root node, whose marks are offsets into `text`."""
        source = self.text
        if self.path.endswith(".md"):
            frontmatter = parse_frontmatter(self.text)
            start, _ = self.get_line_span(frontmatter.block_line)
            source = "\n" * start + self.text[start : start + len(frontmatter.block)]
        try:
            root: yaml.Node | None = yaml.compose(source, yaml.SafeLoader)
        except (yaml.YAMLError, RecursionError) as error:
            raise EditError(f"{self.path} is not valid YAML.") from error
        return root

    def _find_end(self, node: yaml.Node) -> int:
        """Return the offset after the last character of `node`, before any comment or blank line."""
        if isinstance(node, yaml.CollectionNode) and not node.flow_style:
            _, _, last_child = list(_iter_members(node))[-1]
            if last_child.start_mark.index > node.start_mark.index:  # An alias leads back to an earlier node.
                return self._find_end(last_child)
        return len(self.text[: node.end_mark.index].rstrip())

    def _find_line_end(self, offset: int) -> int:
        return offset + len(self.text[offset:].partition("\n")[0].removesuffix("\r"))


def _iter_members(node: yaml.Node | None) -> Iterator[tuple[str | int, yaml.Node | None, yaml.Node]]:
    """Yield the key or index, the key node and the value node of each child of `node`."""
    if isinstance(node, yaml.MappingNode):
        yield from ((str(key_node.value), key_node, child) for key_node, child in node.value)
    elif isinstance(node, yaml.SequenceNode):
        yield from ((index, None, child) for index, child in enumerate(node.value))
