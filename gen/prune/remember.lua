-- Most of a pool's text is the same from one round to the next, and among pools of one name.

---@generic F: function
---@param compute F of one string, with no effect; its result is shared, and never changed
---@return F # the same, but that it works out each result once
local function remember(compute)
    local results = {}
    return function(text)
        local result = results[text]
        if result == nil then
            result = compute(text) or false
            results[text] = result
        end
        return result or nil
    end
end

return remember
