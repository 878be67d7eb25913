-- Checks that the names in a spec can live together in C: with the language, the C library, the
-- generated code and one another.

local ctype = require("c.types")
local keys = require("spec.keys")
local public_names = require("spec.public_names")
local reserved = require("c.reserved")
local spelling = require("spelling")
local values = require("spec.values")

local names = {}

local PLACEHOLDER = "NAME" -- for a pool whose own name is unusable

---@param name string
---@param taken table<string, string>
---@return string? problem
local function pool_name_problem(name, taken)
    local libc_name = reserved.PREFIXES[name] or reserved.PREFIXES[name:upper()]
    if values.identifier(name) ~= name then
        return "is not a C name (letters, digits and _, with no digit first)"
    elseif reserved.KEYWORDS[name] then
        return "is a C or C++ keyword"
    elseif name:find("^_") or name:find("_$") or name:find("__") then
        return "would give reserved names, because of a leading, trailing or double _"
    elseif libc_name then
        return ("would give %s, which the C library has"):format(libc_name)
    elseif reserved.NEEDED_HEADERS[name] then
        return ("would give a header that hides <%s.h>"):format(name)
    elseif taken[name:lower()] then
        return "is already taken by " .. taken[name:lower()]
    end
end

---@param path string of the spec
---@param given Settings
---@param taken table<string, string> updated
---@param report Report
---@return string # always a C name, so that the other checks can run
function names.pool_name(path, given, taken, report)
    if given.place.name and not given.value.name then
        return PLACEHOLDER
    end
    local file = ("/" .. path):match(".*/(.*)")
    local name = given.value.name or (file:match("^(.+)%.") or file):gsub("[%-.]", "_")
    local problem = pool_name_problem(name, taken)
    if problem then
        local fix = given.place.name and "choose another" or 'rename the file, or set name = "..."'
        local message = ("the pool name %s %s; %s"):format(spelling.show(name), problem, fix)
        report:error(given.place.name or 1, message)
        return PLACEHOLDER
    elseif reserved.OTHER_HEADERS[name] then
        local message = "%s.h will hide <%s.h> on the include path; give the pool another name"
        report:warning(given.place.name or 1, message:format(name, name))
    end
    taken[name:lower()] = path
    return name
end

---@class Scope
---@field pool Pool
---@field generated table<string, any>
---@field functions table<string, {role: string, signature: string}> the user's, by name
---@field report Report

---@param scope Scope
---@param role string such as "task" or "parameter"
---@param name string
---@param place Place
---@return boolean usable
local function check_name(scope, role, name, place)
    local prefix, problem = scope.pool.name .. "__", nil
    if reserved.KEYWORDS[name] then
        problem = "is a C or C++ keyword"
    elseif reserved.MACROS[name] or reserved.TYPES[name] then
        problem = "is a macro or type of the C library"
    elseif scope.generated[name] then
        problem = "collides with a generated name"
    elseif name:sub(1, #prefix) == prefix or name:sub(1, #prefix) == prefix:upper() then
        problem = "starts like the pool's private names"
    elseif not values.identifier(name) then
        problem = "is longer than 127 characters"
    end
    if problem then
        local message = ("%s %s %s; rename it"):format(role, spelling.show(name), problem)
        scope.report:error(place, message)
    end
    return not problem
end

---One function may serve in several roles, if they agree on its type.
---@param scope Scope
---@param role string
---@param name string
---@param signature string
---@param place Place
local function check_function(scope, role, name, signature, place)
    local earlier = scope.functions[name]
    if not check_name(scope, role, name, place) then
        return
    elseif name == "main" then
        scope.report:error(place, role .. ' "main" is the program\'s entry point; rename it')
    elseif earlier and earlier.signature ~= signature then
        local message = '%s "%s" is also a %s function of another type; rename one'
        scope.report:error(place, message:format(role, name, earlier.role))
    elseif reserved.other_type(name, signature) then
        -- Only a warning, since a typedef can give one type two spellings.
        local message = '%s "%s" is in the C library with the type %s; rename or wrap it'
        scope.report:warning(
            place,
            message:format(role, name, reserved.other_type(name, signature))
        )
    end
    scope.functions[name] = earlier or { role = role, signature = signature }
end

---@param scope Scope
---@param declared DeclaredTask[]
local function check_tasks(scope, declared)
    local by_folded_name = {}
    for _, each in ipairs(declared) do
        local task, line, signature = each.task, each.line, each.prototype.signature
        local twin = by_folded_name[task.name:lower()]
        if twin then
            local clash = twin.task.name == task.name and "is already declared"
                or ('differs only in case from "%s"'):format(twin.task.name)
            local message = "task %s %s on line %d; rename one"
            scope.report:error(line, message:format(spelling.show(task.name), clash, twin.line))
        else
            by_folded_name[task.name:lower()] = each
            check_function(scope, "task", task.name, (task.result or "void") .. signature, line)
        end
        if task.drop == task.name then
            scope.report:error(line, "drop names the task itself; name another function")
        elseif reserved.DROPS[task.drop] then
            if #task.parameters ~= 1 then
                local message = "%s takes one argument; name a function with the task's parameters"
                scope.report:error(line, message:format(task.drop))
            end
        elseif task.drop then
            check_function(scope, "drop", task.drop, "void" .. signature, line)
        end
        for _, parameter in ipairs(task.parameters) do
            check_name(scope, "parameter", parameter.name, line)
        end
    end
end

---@param scope Scope
---@param type CType
---@return boolean # whether the generated header can use it with no include
local function is_known(scope, type)
    local first_word, innermost = type.base:match("%S+"), type.derivations[#type.derivations]
    if first_word == "struct" or first_word == "union" then
        return innermost ~= nil and not innermost.bound
    end
    return ctype.BASIC_WORDS[first_word] or reserved.TYPES[type.base] or scope.generated[type.base]
end

---@param scope Scope
---@param each DeclaredTask
---@return string? # the first thing in the task that only an included header could declare
local function needs_header(scope, each)
    for _, type in ipairs(each.prototype.types) do
        if not is_known(scope, type) then
            return type.base
        end
    end
    return not each.task.declare and each.task.name or nil
end

---@param scope Scope
---@param given Settings
---@param declared DeclaredTask[]
local function check_includes(scope, given, declared)
    for _, include in ipairs(scope.pool.includes) do
        if include == '"' .. scope.pool.name .. '.h"' then
            local message = "include %s names the generated header itself; rename the pool"
            scope.report:error(given.place.include, message:format(include))
        end
    end
    for _, each in ipairs(declared) do
        local missing = not given.place.include and needs_header(scope, each)
        if missing then
            local message = 'no header declares %s; name one, as in include = "app.h"'
            scope.report:warning(each.line, message:format(spelling.shorten(missing)))
        end
    end
end

---@param pool Pool
---@param given Settings
---@param declared DeclaredTask[]
---@param report Report
function names.check(pool, given, declared, report)
    ---@type Scope
    local scope =
        { pool = pool, generated = public_names.of(pool), functions = {}, report = report }
    if #declared == 0 then
        scope.functions[pool.tasks[1].callee] = { role = "task", signature = "void(void *)" }
    end
    check_tasks(scope, declared)
    for _, key in ipairs(keys.ALL) do
        local name, place = key.signature and given.value[key.name], given.place[key.name]
        if reserved.ALLOCATORS[name] and not key.hook then
            local message = '%s "%s" takes no context; wrap it in a function of the type %s'
            report:error(place, message:format(key.name, name, key.signature))
        elseif name then
            check_function(scope, key.name, name, key.signature, place)
        end
    end
    check_includes(scope, given, declared)
end

return names
