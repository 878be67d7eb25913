-- Puts the body of a function of one short statement in the place of its calls, if it only passes
-- its arguments on, or is called once and has no comment.
--
-- No types are worked out, so it goes ahead only where no conversion can be lost, no argument can
-- change before it is used, and no brackets are needed.

local expressions = require("prune.expressions")
local functions = require("prune.functions")
local spelling = require("spelling")
local tree = require("prune.tree")
local usage = require("prune.usage")

local inlining = {}

local MOST_WORDS = 8
local NEVER_INLINE, ALWAYS_INLINE = "^[%u%d_]+ static ", "^static [%u%d_]+ "
local VARIADIC = spelling.set("fcntl fprintf ioctl open prctl snprintf syscall")

---@param code string
---@return boolean # whether it is a local, a constant, or the address of a field of a local
local function is_steady(code)
    local word = code:match("^[%w_]+$")
        or code:gsub("^(&[%w_]+)%->", "%1."):match("^&([%w_]+)[%w_.]*$")
    return word ~= nil and not word:find("__%l")
end

---@param code string
---@return string[]? # the arguments, if it is a call of a function and they are steady
local function passed_on(code)
    local list = code:match("^[%w_]*%l[%w_]*(%b())$")
    local arguments = list and usage.parts(list:sub(2, -2))
    for _, argument in ipairs(arguments or {}) do
        if not is_steady(argument) then
            return nil
        end
    end
    return arguments
end

---@param code string the one statement of a function, less its `return`
---@param piece Piece that function
---@param target? Piece the function that the statement is a call of
---@return any # whether it means the same without the function's types
local function needs_no_conversion(code, piece, target)
    local own, is_call = functions.read(piece), code:find("^[%w_]+%b()$")
    for flag in piece.text:gmatch("[(, ]bool [%w_]+%f[,)]") do
        if not (target and target.text:find(flag:sub(2) .. "[,)]")) then
            return false
        end
    end
    for word in pairs(usage.of(code).words) do
        if VARIADIC[word] or word == "sizeof" then
            return false
        end
    end
    return own.type == "void"
        or (target and functions.read(target).type == own.type)
        or (own.type == "bool" and expressions.is_truth(tree.parse(code)))
        or (own.type == "int" or own.type == "void *")
            and not target
            and (is_call or is_steady(code))
end

---@param code string
---@param parameters string[]
---@param arguments string[]
---@return string? # the code as that call would have it
local function substitute(code, parameters, arguments)
    local used, values = usage.of(code), {}
    for position, argument in ipairs(arguments) do
        local name = parameters[position]
        local uses = used.words[name] or 0
        local _, passed = ("(" .. code .. ")"):gsub("[(,] ?" .. name .. "%f[,)]", "")
        local _, followed = code:gsub("%f[%w_]" .. name .. "%->", "")
        local fits = is_steady(argument) and passed + (argument == "NULL" and 0 or followed) == uses
            or (passed == 1 and uses == 1 and passed_on(code))
        if not fits or used.writes[name] or used.fields["." .. name] then
            return nil
        end
        values[name] = argument
    end
    return (
        code:gsub("([%w_]+)(%-?>?)", function(word, mark)
            local place = mark == "->" and (values[word] or ""):match("^&(.*)")
            return place and place .. "." or (values[word] or word) .. mark
        end)
    )
end

---@param code string
---@param before string the text up to a call
---@param after string the text from its end
---@return any # whether it can stand between them without brackets
local function stands_bare(code, before, after)
    local twigs = tree.parse(code)
    local _, operator = expressions.root(twigs)
    local is_term = expressions.is_truth(twigs) and operator ~= "&&" and operator ~= "||"
    local starts = before:find("[(,;{}]%s*$") or before:find("%)%s+$") or before:find(" =%s+$")
    return code:find("^[%w_]+%b()$")
        or code:find("^[%w_]+$")
        or (starts or before:find(" return $") or is_term and before:find("[&|][&|]%s+$"))
            and (after:find("^[,;)]") or is_term and after:find("^ [&|][&|]"))
end

---@param callee Callee
---@return boolean
local function is_called_once(callee)
    local mentions = 0
    for _, piece in ipairs(callee.mentions) do
        local count = piece.kind == "function" and usage.of(piece.text).words[callee.name]
        mentions = mentions + (count or 0)
    end
    return mentions == 2
end

---@param callee Callee
---@param code string its one statement
---@param target? Piece the function that this is a call of
---@return any # whether that had better stand where it is called
local function is_idle(callee, code, target)
    local piece, arguments, is_once = callee.pieces[1], passed_on(code), is_called_once(callee)
    -- It may be there only to keep another out of line, or to be the one copy of an inlined one.
    local is_copy = target
        and target.text:find(ALWAYS_INLINE)
        and not piece.text:find(ALWAYS_INLINE)
    if piece.text:find(NEVER_INLINE) or (is_copy and not is_once) or target == piece then
        return code:find("^[%w_]+$")
    elseif arguments and #arguments <= #functions.read(piece).parameters then
        return is_once or not (piece.comment and code:find("&"))
    end
    return is_once and not piece.comment and select(2, code:gsub("[%w_]+", "")) <= MOST_WORDS
end

---@param callee Callee its callers are changed
---@param code string
---@return boolean # whether all its calls have gone; else none has
local function replace_calls(callee, code)
    local texts, parameters, can_go = {}, functions.read(callee.pieces[1]).parameters, true
    for _, piece in ipairs(callee.mentions) do
        local text = piece.kind == "function" and piece ~= callee.pieces[1] and piece.text or nil
        texts[piece] = text
            and text:gsub("()%f[%w_]" .. callee.name .. "(%b())()", function(first, list, after)
                local body = substitute(code, parameters, usage.parts(list:sub(2, -2)))
                local before = text:sub(math.max(1, first - 40), first - 1)
                can_go = can_go and body and stands_bare(code, before, text:sub(after, after + 2))
                return body
            end)
    end
    for piece, text in pairs(can_go and texts or {}) do
        piece.text = text
    end
    return can_go and true or false
end

---Takes the functions in order, so that each is done before any whose body would move a call of it.
---@param pieces Piece[] changed
---@param callees table<string, Callee>
---@return boolean # whether any has changed
function inlining.run(pieces, callees)
    local has_changed = false
    for _, piece in ipairs(pieces) do
        local callee = piece.kind == "function" and callees[piece.names[1]]
        local is_free = callee
            and not (callee.is_fixed or callee.is_opaque or callee.needs_prototype)
        local code = is_free and piece.text:match("^[^{]*{\n    ([^;{}\n/\"']*);\n}$")
        if callee and code and not code:find("^%l+ %(") then
            code = code:gsub("^return ", "")
            local target = (callees[code:match("^([%w_]+)%b()$")] or { pieces = {} }).pieces[1]
            local can_go = is_idle(callee, code, target)
                and needs_no_conversion(code, piece, target)
            has_changed = can_go and replace_calls(callee, code) or has_changed
        end
    end
    return has_changed
end

return inlining
