-- Where the C fragments come from. The one-file generator replaces this module.

local templates = {}

local folder = debug.getinfo(1, "S").source:match("^@(.-)templates%.lua$") .. "../../templates/"

---@param path string relative to templates/
---@return string
function templates.read(path)
    local file = assert(io.open(folder .. path, "rb"))
    local text = file:read("a")
    file:close()
    return text
end

return templates
