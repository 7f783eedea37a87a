class Schemas:
    """Finds what a program written for the `old` OpenAPI schema could trip over in the `new` one."""

    def __init__(self, old, new):
        self.old, self.new = old, new

    def breaks(self):
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                where, now = f"{method} {path}", self.new["paths"].get(path, {}).get(method)
                if now is None:
                    yield where
                    continue
                yield from self.narrowed(self.parameters(was), self.parameters(now), where)
                yield from self.narrowed(self.body(was.get("requestBody")), self.body(now.get("requestBody")), where)
                for status, reply in was["responses"].items():
                    yield from self.narrowed(
                        self.body(reply), self.body(now["responses"].get(status)), where, reply=True
                    )

    def parameters(self, operation):
        listed = operation.get("parameters", [])
        return {
            "properties": {each["name"]: each["schema"] for each in listed},
            "required": [each["name"] for each in listed if each.get("required")],
        }

    def body(self, holder):
        return next(iter((holder or {}).get("content", {}).values()), {}).get("schema", {})

    def alternatives(self, schema, document):
        if "$ref" in schema:
            return self.alternatives(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]], document)
        return (
            [one for each in schema["anyOf"] for one in self.alternatives(each, document)]
            if "anyOf" in schema
            else [schema]
        )

    def narrowed(self, was, now, where, reply=False):
        options = self.alternatives(now, self.new)
        for old in self.alternatives(was, self.old):
            tag = old.get("properties", {}).get("type", {}).get("const")
            alike = [new for new in options if new.get("properties", {}).get("type", {}).get("const") == tag]
            if all(any(self.differences(old, new, where, reply)) for new in alike):
                yield f"{where} {tag or ''}"

    def differences(self, old, new, where, reply):
        required = [set(schema.get("required", ())) for schema in (old, new)]
        yield old.get("type") != new.get("type") or not set(old.get("enum", ())) <= set(new.get("enum", ()))
        yield not (required[0] <= required[1] if reply else required[1] <= required[0])
        yield any(new.get(name, old[name]) < old[name] for name in old.keys() & {"maximum", "maxLength", "maxItems"})
        yield any(new.get(name, old[name]) > old[name] for name in old.keys() & {"minimum", "minLength"})
        for name, schema in old.get("properties", {}).items():
            yield name not in new.get("properties", {}) or any(
                self.narrowed(schema, new["properties"][name], where, reply)
            )
        for name in ("items", "additionalProperties"):
            if isinstance(old.get(name), dict):
                yield any(self.narrowed(old[name], new.get(name) or {}, where, reply))
