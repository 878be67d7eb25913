-- Puts generated text on disk: only what changed, never over someone else's file, and only once
-- every new file is safely written.

local files = require("command.files")

local output = {}

---@class OutputFile
---@field path string
---@field content string
---@field is_ours fun(content: string): boolean whether poolgen wrote what is there now

-- Enough of an existing file to tell who wrote it, however short the new content is.
local ENOUGH_TO_RECOGNISE = 16384

---@param wanted OutputFile[]
---@return OutputFile[] stale those that are missing, or differ in more than their line ends
---@return string[] failures
local function compare(wanted)
    local stale, failures = {}, {}
    for _, file in ipairs(wanted) do
        local enough = 2 * #file.content + ENOUGH_TO_RECOGNISE
        local current, failure, missing = files.read(file.path, enough)
        if not current and not missing then
            table.insert(failures, ("cannot write %s: %s"):format(file.path, failure))
            break
        elseif current and not file.is_ours(current) then
            local message = "%s was not written by poolgen; move it, or send the output elsewhere"
            table.insert(failures, message:format(file.path))
        elseif not current or current:gsub("\r\n", "\n") ~= file.content then
            table.insert(stale, file)
        end
    end
    return stale, failures
end

---@param wanted OutputFile[]
---@return string[] failures
function output.check(wanted)
    local stale, failures = compare(wanted)
    for _, file in ipairs(stale) do
        table.insert(failures, file.path .. " is stale or missing; run poolgen without --check")
    end
    return failures
end

---@param stale OutputFile[]
---@param suffix string of the drafts, which lie beside their targets so that renaming is atomic
---@return OutputFile? failed
---@return string? failure
local function replace(stale, suffix)
    for _, file in ipairs(stale) do
        local failure = files.write(file.path .. suffix, file.content)
        if failure then
            return file, failure
        end
    end
    for _, file in ipairs(stale) do
        local failure = files.rename(file.path .. suffix, file.path)
        if failure then
            return file, failure
        end
    end
end

---@param wanted OutputFile[]
---@return string[] failures
function output.write(wanted)
    local stale, failures = compare(wanted)
    if #failures > 0 then
        return failures
    end
    -- Lua has no process id; an address keeps the drafts of parallel runs apart.
    local suffix = (".%s.tmp"):format(tostring(stale):match("%x+$"))
    local failed, failure = replace(stale, suffix)
    if not failed then
        return {}
    end
    for _, file in ipairs(stale) do
        os.remove(file.path .. suffix)
    end
    return { ("cannot write %s: %s"):format(failed.path, failure) }
end

return output
