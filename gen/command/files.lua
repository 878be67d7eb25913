-- The file system, with failures as short reasons such as "Permission denied".

local files = {}

local ENOENT = 2
local IS_WINDOWS = package.config:sub(1, 1) == "\\"

---@param path string as typed
---@return string # with / between its parts, which every system takes
function files.portable(path)
    return IS_WINDOWS and path:gsub("\\", "/") or path
end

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
---@return string? failure
local function make_folder(path)
    local command = "mkdir -p -- '" .. path:gsub("'", "'\\''") .. "'"
    if IS_WINDOWS and path:find('[%%"]') then
        return "cmd cannot be given this folder's name; make the folder first"
    elseif IS_WINDOWS then
        command = 'mkdir "' .. path:gsub("/", "\\") .. '"'
    end
    local pipe = assert(io.popen(command .. " 2>&1"))
    local complaint = pipe:read("a")
    return not pipe:close() and reason(complaint) or nil
end

---Writes a file, and makes its folder if that is missing.
---@param path string
---@param content string
---@return string? failure
function files.write(path, content)
    local file, failure, code = io.open(path, "wb")
    if code == ENOENT then
        -- On Windows, mkdir also fails if another run has just made the folder.
        local no_folder = make_folder(path:match("^(.+)/") or ".")
        file, failure = io.open(path, "wb")
        failure = no_folder or failure
    end
    if not file then
        return reason(failure)
    end
    local _, write_failure = file:write(content)
    local _, close_failure = file:close()
    failure = write_failure or close_failure
    return failure and reason(failure)
end

---Replaces `to`, if it exists. Windows cannot in one step, so there the old file is moved aside.
---@param from string
---@param to string
---@return string? failure
function files.rename(from, to)
    local aside = from .. ".old"
    local is_aside = IS_WINDOWS and os.rename(to, aside)
    local _, failure = os.rename(from, to)
    if is_aside and failure then
        os.rename(aside, to)
    elseif is_aside then
        os.remove(aside)
    end
    return failure and reason(failure)
end

return files
