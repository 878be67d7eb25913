-- Takes the text of a spec through the front passes, in this process.

local Report = require("spec.report")
local assert = require("luassert")
local load = require("spec.load")
local validate = require("spec.validate")

local front = {}

-- Returns the pool, or nil, and all messages.
function front.read(text, path)
    local report = Report.new(path or "p.lua")
    local spec = load.text(report.path, text, {}, report)
    return spec and validate.spec(spec, {}, report), report:text()
end

-- The pool of a spec that must draw no message.
function front.pool(text, path)
    local pool, messages = front.read(text, path)
    assert.equal("", messages)
    return pool
end

function front.contains(text, part)
    assert.is_truthy(text:find(part, 1, true), ("expected %q in:\n%s"):format(part, text))
end

local function only_message(severity, text, line, part, path)
    local pool, messages = front.read(text, path)
    assert.matches(("^[^:]+:%d: %s: [^\n]+\n$"):format(line, severity), messages)
    front.contains(messages, part)
    assert.equal(severity == "warning", pool ~= nil)
end

-- The spec draws exactly one message: an error at this line, with `part` in it.
function front.refuses(text, line, part, path)
    only_message("error", text, line, part, path)
end

function front.warns(text, line, part)
    only_message("warning", text, line, part)
end

return front
