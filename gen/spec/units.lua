-- Amounts with a unit, read from a spec and shown in an explanation.

local units = {}

---@class Unit
---@field size integer
---@field names string every spelling; the first is the one shown

---@type Unit[]
units.TIME = {
    { size = 1, names = "ns nsec nano nanos nanosecond nanoseconds" },
    { size = 1000, names = "us µs μs usec micro micros microsecond microseconds" },
    { size = 1000000, names = "ms msec milli millis millisecond milliseconds" },
    { size = 1000000000, names = "s sec secs second seconds" },
    { size = 60 * 1000000000, names = "min m mins minute minutes" },
    { size = 3600 * 1000000000, names = "h hr hrs hour hours" },
    { size = 86400 * 1000000000, names = "d day days" },
}

---@type Unit[]
units.BYTES = {
    { size = 1, names = "bytes byte b" },
    { size = 1024, names = "KiB kb k" },
    { size = 1024 * 1024, names = "MiB mb m" },
    { size = 1024 * 1024 * 1024, names = "GiB gb g" },
    { size = 1024 * 1024 * 1024 * 1024, names = "TiB tb" },
}

---@param number number
---@param size integer
---@return integer? # nil if it overflows, or rounds to nothing
local function scale(number, size)
    if number >= 2 ^ 63 / size then
        return nil
    end
    local exact = number * size
    local amount = math.tointeger(exact) or math.floor(exact + 0.5)
    return (amount ~= 0 or number == 0) and amount or nil
end

---@param text string such as "1.5 s"
---@param system Unit[]
---@return integer? # in the smallest unit
function units.read(text, system)
    local digits, name = text:gsub("\194\160", " "):lower():match("^([%d.]+)%s*([%a\128-\255]+)$")
    local number = tonumber(digits or "")
    if not number then
        return nil
    end
    for _, unit in ipairs(system) do
        if (" " .. unit.names:lower() .. " "):find(" " .. name .. " ", 1, true) then
            return scale(number, unit.size)
        end
    end
end

---@param amount integer
---@param system Unit[]
---@return string # in the largest unit that the amount exceeds or fills
function units.show(amount, system)
    local best = system[1]
    for _, unit in ipairs(system) do
        if amount >= unit.size then
            best = unit
        end
    end
    return ("%.6g %s"):format(amount / best.size, best.names:match("%S+"))
end

return units
