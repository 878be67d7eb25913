-- The hooks, in the order in which they are called. Each gets the pool, and some the task too.

---@class Hook
---@field name string the key, whose value names the user's function
---@field result "int"|"void"
---@field takes_task boolean

---@type Hook[]
return {
    { name = "on_thread_start", result = "int", takes_task = false },
    { name = "on_saturated", result = "void", takes_task = true },
    { name = "before_task", result = "void", takes_task = true },
    { name = "on_failure", result = "void", takes_task = true },
    { name = "after_task", result = "void", takes_task = true },
    { name = "on_thread_stop", result = "void", takes_task = false },
    { name = "on_terminated", result = "void", takes_task = false },
}
