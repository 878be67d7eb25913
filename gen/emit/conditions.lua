-- Resolves the options in a fragment, so that the output has none:
--
--   #if POOL__HAS_A && !POOL__HAS_B || POOL__HAS_C
--   #elif POOL__HAS_D
--   #else
--   #endif
--
-- They do not nest. Any other #if is the C compiler's, and stays.

local conditions = {}

local BRANCHES = { ["if"] = true, elif = true, ["else"] = true, endif = true }

---@class Line
---@field text string
---@field number integer in its fragment
---@field hole? string the one that it inserts

---@param expression string
---@param features table<string, boolean>
---@return boolean? holds
---@return string? mistake
local function evaluate(expression, features)
    local any = false
    for alternative in (expression .. " || "):gmatch("(.-) || ") do
        local all = true
        for term in (alternative .. " && "):gmatch("(.-) && ") do
            local negation, name = term:match("^(!?)POOL__HAS_([%u_]+)$")
            if features[name] == nil then
                return nil, term .. " is not an option of gen/emit/features.lua"
            end
            all = all and features[name] == (negation == "")
        end
        any = any or all
    end
    return any
end

---@param path string for messages
---@param text string
---@param features table<string, boolean>
---@return Line[] # those that the pool gets
function conditions.resolve(path, text, features)
    local kept, number = {}, 0
    local depth, option_depth = 0, nil -- of all open conditionals, and of the open option
    local keeps, has_kept = true, false

    ---@param mistake string?
    local function check(mistake)
        if mistake then
            error(("templates/%s:%d: %s"):format(path, number, mistake), 0)
        end
    end

    for line in (text .. "\n"):gmatch("([^\r\n]*)\r?\n") do
        number = number + 1
        local directive, expression = line:match("^#(%l+) ?(.*)")
        local names_option = line:find("POOL__HAS_", 1, true)
        if directive and directive:find("^if") then
            depth = depth + 1
            if directive == "if" and names_option then
                check(option_depth and "options do not nest")
                option_depth, has_kept = depth, false
            end
        end
        if depth ~= option_depth or not BRANCHES[directive] then
            check(names_option and "an option belongs in an #if or #elif of its own")
            kept[#kept + 1] = keeps and { text = line, number = number } or nil
        elseif directive == "endif" then
            option_depth, keeps = nil, true
        elseif directive == "else" then
            keeps = not has_kept
        else
            local holds, mistake = evaluate(expression, features)
            check(mistake)
            keeps = holds == true and not has_kept
            has_kept = has_kept or keeps
        end
        depth = directive == "endif" and depth - 1 or depth
    end
    check(depth ~= 0 and "an #if and its #endif do not match" or nil)
    return kept
end

return conditions
