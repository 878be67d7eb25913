-- The file system, with failures as short reasons such as "Permission denied".

local files = {}

local ENOENT = 2

---@param message string? from Lua or a tool, which put the path first
---@return string
local function reason(message)
    return (tostring(message):gsub("^.*: ", ""):gsub("\n", ""))
end

---@param path string
---@param limit? integer the most bytes to read
---@return string? content
---@return string? failure
---@return boolean? missing the failure is that there is no such file
function files.read(path, limit)
    local file, failure, code = io.open(path, "rb")
    if not file then
        return nil, reason(failure), code == ENOENT
    end
    local content, read_failure = file:read(limit or "a")
    file:close()
    if read_failure then
        return nil, reason(read_failure)
    end
    return content or ""
end

---@param path string
---@return string # one word for the shell
local function quote(path)
    return "'" .. path:gsub("'", "'\\''") .. "'"
end

---@param folder string
---@param globs string[] for the shell to match inside it
---@return string[] # the paths, sorted
function files.matching(folder, globs)
    local inside = " " .. quote(folder)
    local listing = assert(io.popen("printf '%s\\n'" .. inside .. table.concat(globs, inside)))
    local paths = {}
    for path in listing:lines() do
        table.insert(paths, path)
    end
    listing:close()
    table.sort(paths)
    return paths
end

---@param path string
---@return string? failure
local function make_folder(path)
    local mkdir = assert(io.popen("mkdir -p -- " .. quote(path) .. " 2>&1"))
    local complaint = mkdir:read("a")
    return not mkdir:close() and reason(complaint) or nil
end

---Writes a file, and makes its folder if that is missing.
---@param path string
---@param content string
---@return string? failure
function files.write(path, content)
    local file, failure, code = io.open(path, "wb")
    if code == ENOENT then
        failure = make_folder(path:match("^.*/") or ".")
        if not failure then
            file, failure = io.open(path, "wb")
        end
    end
    if not file then
        return reason(failure)
    end
    local _, write_failure = file:write(content)
    local _, close_failure = file:close()
    failure = write_failure or close_failure
    return failure and reason(failure)
end

---@param from string
---@param to string
---@return string? failure
function files.rename(from, to)
    local _, failure = os.rename(from, to)
    return failure and reason(failure)
end

return files
