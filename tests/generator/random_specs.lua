-- Seeded specs, legal and mangled. The legal ones follow the manual, not the generator's tables.

local Random = {}
Random.__index = Random

Random.HEADER = [[
typedef struct point { int x, y; } point;
typedef void (*callback)(int);
enum colour { RED, GREEN };
]]

local TYPES = {
    "int %s",
    "const unsigned char %s",
    "long double %s",
    "bool %s",
    "uint64_t %s",
    "const char *restrict %s",
    "void *const %s",
    "struct opaque *%s",
    "point %s",
    "const struct point %s",
    "enum colour %s",
    "callback %s",
}
local ARRAYS = { "char *const %s[]", "int %s[3][4]", "const double %s[static 2]", "short (*%s)[2]" }
-- Names that generated code might be tempted to use for itself.
local NAMES =
    { "task", "pool", "self", "job", "result", "future", "args", "kind", "pool_task", "error" }
local HOOKS = {
    "on_thread_start",
    "on_thread_stop",
    "on_terminated",
    "before_task",
    "after_task",
    "on_failure",
    "on_saturated",
}
local THREAD_NAMES =
    { "w", 'a "b" \\ */ /* ??/ %s%n', "größe\nzwei", "pool_name", ("n"):rep(255) }
local SCRAPS = {
    "",
    "\n",
    "\r",
    "\0",
    "\255",
    "é",
    "nil",
    "true",
    "{}",
    "{{}}",
    "task",
    "end",
    "1e999",
    "-1",
    "0",
    "...",
    "/*",
    "--",
    "[[",
    "%s",
    "const",
    "void",
    "struct",
    "__attribute__",
    "function() end",
}
for mark in ("\"'()[]{},;=*\\.#%"):gmatch(".") do
    table.insert(SCRAPS, mark)
end

-- Lua's own generator differs between versions.
function Random.new(seed)
    return setmetatable({ state = seed * 7919 % 2147483646 + 1 }, Random)
end

function Random:between(least, most)
    self.state = self.state * 48271 % 2147483647
    return least + self.state % (most - least + 1)
end

function Random:pick(list)
    return list[self:between(1, #list)]
end

function Random:chance()
    return self:between(1, 2) == 1
end

function Random:task(index)
    local parameters = {}
    for i = 1, self:between(0, 4) do
        local name = self:chance() and NAMES[(index + i) % #NAMES + 1] or ""
        parameters[i] = self:pick(self:pick({ TYPES, TYPES, ARRAYS })):format(name)
    end
    local name = self:chance() and NAMES[index * 3 % #NAMES + 1] .. "_t" .. index or "t" .. index
    local result = self:pick({ "void %s", "int %s", self:pick(TYPES) })
    local prototype = ("%s(%s)"):format(result:format(name), table.concat(parameters, ", "))
    local drop = self:chance() and ('drop = "drop_%d", '):format(index) or ""
    local fails = result == "int %s" and 'fails = "result < 0 /* why */"' or ""
    return ("task %q { %s%s }"):format(
        self:pick({ "", "extern ", "MY_API " }) .. prototype .. self:pick({ "", ";", " __THROW;" }),
        drop,
        fails
    )
end

function Random:loop()
    local index = self:pick({ "int", "size_t", "signed char", "const uint64_t", "enum colour" })
    local result, options = table.unpack(self:pick({
        { "void", "" },
        { "int", 'fails = "result < 0 && left != right"' },
        { "double", 'reduce = "left + right"' },
        { "const char *", 'reduce = "right", drop = "drop_loop"' },
        { "point", 'reduce = "(point){ .x = left.x + right.x, .y = left.y }"' },
    }))
    local text = 'task "%s loop(%s left, %s right, %s)" { range = true, %s }'
    return text:format(result, index, index, self:pick(TYPES):format(self:pick(NAMES)), options)
end

function Random:legal(queue)
    local lines = { 'include = "types.h"' }
    local function set(key, ...)
        local value = self:pick({ ... })
        local literal = type(value) == "string" and ("%q"):format(value) or tostring(value)
        table.insert(lines, key .. " = " .. literal)
    end
    local function maybe(key, ...)
        if self:chance() then
            set(key, ...)
        end
    end

    set("queue", queue)
    set("core_size", 0, 1, 2, "cpus", "2*cpus")
    maybe("max_size", 2, 9, "4*cpus", "unbounded")
    maybe("keep_alive", "1ns", "1.5 s", "100000 days")
    maybe("core_timeout", true, false)
    maybe("prestart", true, false)
    maybe("spin", 0, "auto", "5us", "100000 days")
    maybe("stack_size", 1, "256KiB", "1GB")
    maybe("thread_name", table.unpack(THREAD_NAMES))
    maybe("signals", "blocked", "inherit")
    if queue == "bounded" or ((queue == "priority" or queue == "delay") and self:chance()) then
        set("capacity", 1, 3, 1024, 1073741824)
    end
    for key in ("groups configurable metrics checks"):gmatch("%S+") do
        maybe(key, true)
    end
    maybe("clock", "monotonic", "manual")
    maybe("trace", 1, 1000, 16777216)
    if self:chance() then
        set("allocate", "my_allocate")
        set("deallocate", "my_deallocate")
    end
    local has_lanes = self:chance()
    if has_lanes then
        set("lanes", true)
    end
    local has_dependencies = self:chance()
    if has_dependencies then
        set("dependencies", true)
    end
    local holds_back = has_lanes or has_dependencies
    if self:chance() then
        table.insert(lines, self:loop())
    end
    maybe("completions", true)
    if queue ~= "stealing" or has_lanes then
        local policies = { "abort", "discard", "block" }
        policies[#policies + 1] = queue ~= "delay" and not holds_back and "caller_runs" or nil
        policies[#policies + 1] = queue:find("bounded") and not holds_back and "discard_oldest"
            or nil
        set("policy", table.unpack(policies))
    end
    if queue ~= "stealing" then
        maybe("growth", "queue_first", "threads_first")
        maybe("resizable", true)
    end
    if queue == "delay" or self:chance() then
        set("timers", true)
        maybe("delayed_after_shutdown", "run", "cancel")
        maybe("periodic_after_shutdown", "run", "cancel")
        maybe("missed_runs", "burst", "skip")
        maybe("periodic_failure", "stop", "continue")
    end
    for _, hook in ipairs(HOOKS) do
        maybe(hook, "my_" .. hook)
    end
    for index = 1, self:between(0, 4) do
        table.insert(lines, self:task(index))
    end
    return table.concat(lines, "\n") .. "\n"
end

-- Replaces a few bytes, a word or a whole value with a scrap, or with another part of the text.
function Random:mangle(text)
    for _ = 1, self:between(1, 3) do
        local shape = self:pick({ ".?.?", "[%w_]+", "%f[^=].-%f[\n]", "[(,]%s*%w*", "" })
        local first, last = text:find(shape, self:between(1, #text))
        local from = self:between(1, #text)
        local scrap = self:pick({ self:pick(SCRAPS), self:pick(SCRAPS), text:sub(from, from + 9) })
        text = first and text:sub(1, first - 1) .. scrap .. text:sub(last + 1) or text
    end
    return text
end

return Random
