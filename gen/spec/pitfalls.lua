-- Mistakes that Lua reports obscurely or not at all, recognised from the text of a line.

local keys = require("spec.keys")

local pitfalls = {}

local LONGEST_LINE = 1000 -- that the patterns below are tried on
local COMMENTS = "a comment starts with --"
local COLOUR_CODES = "this line has a terminal's colour codes; use only plain ASCII text"
local CURLY_QUOTES = 'this line has curly quotes; use straight ones (")'

---Patterns for the line that Lua stopped at, and the fix; the first that matches is given.
local SYNTAX = {
    { "\226\128[\152-\158]", CURLY_QUOTES },
    { "\27%[[%d;]*m", COLOUR_CODES },
    { "\194\160", "this line has a no-break space; use a plain one" },
    { "^%s*#%s*include", 'a header is named by a setting: include = "<stdio.h>"' },
    { "^%s*#", COMMENTS },
    { "^%s*/[/*]", COMMENTS },
    { "=%s*%d[%d.]*%s*%a+[%s,;]*$", 'a value with a unit goes in quotes, such as "30s"' },
    { "=%s*%d+[ _']%d%d%d", "write a number with no separators, such as 10000" },
    { "%s#", COMMENTS },
    { "%s/[/*]", COMMENTS },
    { "^%s*[%w_]+%s*:", "write KEY = VALUE, with an equals sign" },
    { "^%s*%a+%-[%a%-]+%s*=", "write a key with _ in place of -" },
    { "^%s*task%s+[%a_]", 'a prototype goes in quotes: task "void purge(void)"' },
    { '^%s*task%s*%(?%s*"[^"]*$', "close the quote; a prototype of several lines goes in [[ ]]" },
    { '{%s*%a+%s*=%s*"[^"]*"%s*%a+%s*=', "put a comma between a task's options" },
    { "=%s*%[[^%[]", 'a list goes in braces: { "a.h", "b.h" }' },
}

---@param lines string[]
---@param line integer where Lua stopped
---@param message string what Lua said
---@return integer line
---@return string message with the fix
function pitfalls.explain_syntax(lines, line, message)
    local previous = line - 1
    while lines[previous] and (lines[previous]:find("^%s*$") or lines[previous]:find("^%s*%-%-")) do
        previous = previous - 1
    end
    -- Lua often reads on into the next statement before it notices.
    for _, suspect in ipairs({ line, previous }) do
        local code = (lines[suspect] or ""):sub(1, LONGEST_LINE):gsub("%-%-.*", "")
        for _, hint in ipairs(SYNTAX) do
            if code:find(hint[1]) then
                return suspect, message .. "; " .. hint[2]
            end
        end
        if code:gsub('%b""', ""):gsub("%b''", ""):find("[\27\128-\255]") then
            return suspect, message .. "; outside quotes and comments, use only plain ASCII text"
        elseif code:find("^[%w_]+%s*=[^{]*,%s*$") then
            return suspect, message .. "; a setting has no comma after it"
        elseif code:find("^[%w_]+%s*=%s*$") then
            return suspect, message .. "; give the setting a value"
        end
    end
    return line, message .. '; a spec is Lua: KEY = VALUE, or task "PROTOTYPE"'
end

---@param text string
---@return integer? line
---@return string? mistake
function pitfalls.not_text(text)
    local nul = text:find("\0", 1, true)
    if text:find("^\27%[") then
        -- Lua would take the escape for the mark of compiled code.
        return 1, COLOUR_CODES
    elseif nul then
        local _, earlier_lines = text:sub(1, nul):gsub("\n", "")
        return earlier_lines + 1,
            "this line has a NUL byte, so it is not UTF-8 text (it may be UTF-16); "
                .. "take that out, or save the spec as UTF-8"
    end
end

---Lua takes `capacity = 1,000` and `1.000` as 1, and `include = "a.h", "b.h"` as "a.h".
---@param lines string[]
---@param assignment Assignment
---@return string? mistake
function pitfalls.dropped_value(lines, assignment)
    local key, value = (lines[assignment.place] or ""):match("^%s*([%w_]+)%s*=%s*(.*)")
    if key ~= assignment.key then
        return nil
    elseif value:find("^[%d.]+%s*,") or (value:gsub("%-%-.*", "")):find("^%d+%.000%s*$") then
        return key .. " would be cut short at its separator; write a plain number, such as 10000"
    elseif value:find('^"[^"\\]*"%s*,') or value:find("^'[^'\\]*'%s*,") then
        return key .. ' is given several values; give one, or for a list write { "a.h", "b.h" }'
    end
end

---`local capacity = 8` sets nothing, and neither does any later `capacity = ...`.
---@param lines string[]
---@param report Report
function pitfalls.check_locals(lines, report)
    local uses, assigned = {}, {}
    for _, text in ipairs(lines) do
        for word in text:gsub("%-%-.*", ""):gmatch("[%w_]+") do
            uses[word] = (uses[word] or 0) + 1
        end
        assigned[text:match("^([%w_]+)%s*=") or ""] = true
    end
    for line, text in ipairs(lines) do
        local name = text:match("^local%s+([%w_]+)%s*=")
        if name and keys.find(name) and (uses[name] == 1 or assigned[name]) then
            local message =
                "local %s is a variable and hides the setting; remove `local`, or rename it"
            report:warning(line, message:format(name))
        end
    end
end

return pitfalls
