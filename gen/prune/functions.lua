-- What holds of a function at all its calls: that it has no effect, that it gives a constant, that
-- a parameter is always given the same value or is not used. A function may have a definition for
-- each system.

local expressions = require("prune.expressions")
local remember = require("prune.remember")
local spelling = require("spelling")
local tree = require("prune.tree")
local usage = require("prune.usage")

local functions = {}

---Words before a bracket that change nothing, where that cannot be told from a definition.
local HARMLESS = spelling.set([[
    if for while switch return sizeof offsetof _Alignof atomic_load atomic_load_explicit
    __now __process __stack_position __OWNER __ASSERT_HELD __ASSERT_NONE_HELD
]])

---@class Definition
---@field type string of its result
---@field parameters string[] their names
---@field body string its code, from brace to brace
---@field unused table<integer, string> the parameters that it never mentions, by position
---@field only_stored? table<string, boolean> the parameters that it sets, and never reads
---@field result? string the word that it returns and does nothing else; "" if it is empty
---@field outcome? string the word that it returns, whatever else it does
---@field calls table<string, string[][]> the arguments that it gives to each function, once asked

---@type table<string, Definition>
local definitions = {}

---@param body string
---@return string? # the word that it returns and does nothing else; "" if it is empty
local function result_of(body)
    local code = #body < 120 and body:gsub(" [%u%d_]+__ASSERT_[%u_]+%b();", "") or ""
    return code:find("^%s*{%s*}") and "" or code:match("^%s*{%s*return ([%w_]+);%s*}")
end

local name_of = remember(function(parameter)
    return parameter:gsub("%b[]", ""):match("[%s*]([%w_]+)%s*$") or ""
end)

---@param piece Piece a function
---@return Definition
local function parse(piece)
    local used, name = usage.of(piece.text), piece.names[1]
    local first, last = used.code:find(name .. "%b()")
    local head = used.code:sub(1, first - 1):gsub("%u[%u%d_]*__%u[%u_]* ", ""):gsub("inline ", "")
    local body, parameters, unused, only_stored = used.code:sub(last + 1), {}, {}, {}
    for position, text in ipairs(usage.parts(used.code:sub(first + #name + 1, last - 1))) do
        local parameter = name_of(text)
        local inside = (used.fields["." .. parameter] or used.writes[parameter]) and usage.of(body)
        local is_read = used.words[parameter] ~= 1 and (not inside or inside.read[parameter])
        local is_unused = not (is_read or used.writes[parameter])
        only_stored[parameter] = not (is_read or is_unused) or nil
        parameters[position], unused[position] = parameter, is_unused and parameter or nil
    end
    return {
        type = head:gsub("^static ", ""):match("^(.-)%s*$"),
        parameters = parameters,
        unused = unused,
        only_stored = next(only_stored) and only_stored or nil,
        body = body,
        result = result_of(body),
        outcome = used.words["return"] == 1
                and body:match("^return ([%w_]+);%s*}%s*$", (body:find("return", 1, true)))
            or nil,
        calls = {},
    }
end

---@param piece Piece a function
---@return Definition
function functions.read(piece)
    definitions[piece.text] = definitions[piece.text] or parse(piece)
    return definitions[piece.text]
end

---@class Callee
---@field name string
---@field pieces Piece[] its definitions
---@field mentions Piece[]
---@field is_opaque? boolean some definition is sealed, or is a macro
---@field is_macro? boolean on some system
---@field is_blank? boolean it is a macro that does nothing
---@field is_fixed? boolean it is public, or is mentioned where its arguments cannot be changed
---@field needs_prototype? boolean it has several definitions, or is used before its one

---@param pieces Piece[]
---@param mentions Mentions
---@return table<string, Callee>
function functions.index(pieces, mentions)
    local callees = {}
    for _, piece in ipairs(pieces) do
        local name = piece.names[1]
        if name and (piece.kind == "function" or piece.kind == "macro") then
            local callee = callees[name] or { name = name, pieces = {}, mentions = mentions[name] }
            callee.pieces[#callee.pieces + 1] = piece.kind == "function" and piece or nil
            callee.is_macro = callee.is_macro or piece.kind == "macro"
            callee.is_opaque = callee.is_opaque or piece.is_sealed or callee.is_macro
            callee.is_fixed = callee.is_fixed or piece.is_root
            callee.is_blank = callee.is_blank ~= false
                and piece.kind == "macro"
                and piece.text:find("^#define [^\n]-%) %(%(void%)[%w()]+%)$") ~= nil
            callees[name] = callee
        end
    end
    for name, callee in pairs(callees) do
        for _, piece in ipairs(callee.mentions) do
            local used = usage.of(piece.text)
            local is_open = not piece.is_sealed
                and (piece.kind == "function" or piece.kind == "prototype")
            callee.is_fixed = callee.is_fixed
                or not is_open
                or used.called[name] ~= used.words[name]
            callee.needs_prototype = callee.needs_prototype
                or #callee.pieces ~= 1
                or (piece.kind ~= "prototype" and piece.line < callee.pieces[1].line)
        end
    end
    return callees
end

---@param body string
---@param name string
---@return string[][] # the arguments of each call of that function
local function calls_in(body, name)
    local calls, first, last = {}, body:find(name .. "(", 1, true)
    while first do
        if body:find("^%f[%w_]", first) then
            calls[#calls + 1] = usage.parts(body:match("^%b()", last):sub(2, -2))
        end
        first, last = body:find(name .. "(", last, true)
    end
    return calls
end

---@param callee Callee one that is not fixed
---@return string[][] # the arguments of each of its calls
local function calls_of(callee)
    local all = {}
    for _, piece in ipairs(callee.mentions) do
        local caller = piece.kind == "function" and functions.read(piece)
        if caller and not caller.calls[callee.name] then
            caller.calls[callee.name] = calls_in(caller.body, callee.name)
        end
        for _, arguments in ipairs(caller and caller.calls[callee.name] or {}) do
            all[#all + 1] = arguments
        end
    end
    return all
end

---@param callees table<string, Callee>
---@return fun(code: string): boolean # whether an expression has no effect
function functions.purity(callees)
    local verdicts = {}
    local is_pure

    ---@param name string
    ---@return boolean
    local function is_pure_function(name)
        if verdicts[name] == nil then
            verdicts[name] = false -- for one that calls itself
            local verdict = callees[name] ~= nil and not callees[name].is_opaque
            for _, piece in ipairs(verdict and callees[name].pieces or {}) do
                -- It may set its own variables, which are those with no prefix.
                local body = functions.read(piece).body
                local rest = body:gsub("([;(,\n]%s*[%w_ ]* %**%a[%a%d_]*) =%f[%s]", function(start)
                    return not start:find("__[%w_]*$") and not start:find("^.%s*%*") and start
                        or nil
                end)
                verdict = verdict and not body:find("static ") and is_pure(rest)
            end
            verdicts[name] = verdict or (callees[name] or {}).is_blank or false
        end
        return verdicts[name]
    end

    function is_pure(code)
        local stores =
            code:gsub("[{,]%s*%.[%w_]+ =", ""):gsub("([<>])%1=", " ="):gsub("[=!<>]=", "")
        if stores:find("=") or code:find("++", 1, true) or code:find("--", 1, true) then
            return false
        end
        for name in code:gmatch("%f[%w_]([%w_]+)%(") do
            if not (HARMLESS[name:match("__.*") or name] or is_pure_function(name)) then
                return false
            end
        end
        return true
    end
    return is_pure
end

---@param callee Callee
---@param key "result"|"outcome"
---@param known Known
---@return string? # the value that all its definitions have for that
function functions.agreed(callee, key, known)
    if callee.is_macro then
        return callee.is_blank and key == "result" and "" or nil
    end
    local value = (key == "outcome" or not callee.is_opaque)
            and functions.read(callee.pieces[1])[key]
        or nil
    value = value and (value == "" or expressions.is_value(value, known)) and value or nil
    for _, piece in ipairs(value and callee.pieces or {}) do
        value = functions.read(piece)[key] == value and value or nil
    end
    return value
end

---@param callee Callee
---@param piece Piece one of its definitions
---@param known Known
---@return table<string, string> # the parameters that have one value throughout, by name
function functions.constant_parameters(callee, piece, known)
    local values, calls = {}, callee.is_fixed and {} or calls_of(callee)
    for position, value in ipairs(calls[1] or {}) do
        local is_constant = value ~= "0" and expressions.is_value(value, known)
        for _, arguments in ipairs(is_constant and calls or {}) do
            is_constant = is_constant and arguments[position] == value
        end
        local name = functions.read(piece).parameters[position]
        if is_constant and not usage.of(piece.text).writes[name] then
            values[name] = value
        end
    end
    return values
end

---@param callee Callee
---@param is_pure fun(code: string): boolean
---@return table<integer, boolean>? # the parameters that can go, by position
function functions.needless_parameters(callee, is_pure)
    local needless, is_free = {}, not (callee.is_fixed or callee.is_opaque)
    for position in pairs(is_free and functions.read(callee.pieces[1]).unused or {}) do
        local can_go = true
        for _, piece in ipairs(callee.pieces) do
            can_go = can_go and functions.read(piece).unused[position] ~= nil
        end
        for _, arguments in ipairs(calls_of(callee)) do
            can_go = can_go and is_pure(arguments[position])
        end
        needless[position] = can_go or nil
    end
    return next(needless) and needless or nil
end

---Takes parameters out of a definition or a prototype, and their arguments out of its calls.
---@param twigs Twig[] changed
---@param needless table<string, table<integer, boolean>> by function
---@param is_inner? boolean
function functions.drop_parameters(twigs, needless, is_inner)
    for index, twig in ipairs(twigs) do
        local positions = twig.text == "(" and index > 1 and needless[twigs[index - 1].text]
        if positions then
            twig.inner = tree.map(twig.inner, ",", function(part, position)
                return not positions[position] and part or nil
            end)
            twig.inner = (twig.inner[1] or is_inner) and twig.inner or tree.parse("void")
            tree.unwrap(twig.inner, true)
        end
        if twig.inner then
            functions.drop_parameters(twig.inner, needless, true)
        end
    end
end

---Drops the prototypes that nothing needs. The definition gets the comment, if no other keeps it.
---@param callees table<string, Callee> their pieces are changed
function functions.drop_prototypes(callees)
    for name, callee in pairs(callees) do
        for _, piece in ipairs(callee.needs_prototype and {} or callee.mentions) do
            if piece.kind == "prototype" and piece.names[1] == name and not piece.is_sealed then
                piece.is_dropped, callee.pieces[1].inherited = true, piece.comment
            end
        end
    end
end

return functions
