-- What each kind of queue can do.

---@alias FamilyName "shared"|"handoff"|"timer"|"steal"

---@class QueueTraits
---@field family FamilyName its folder of templates: the queue, admission and worker loop
---@field capacity? "required"|"optional" nil if it takes none
---@field fifo? boolean tasks from outside wait in the order of their coming
---@field no_discard_oldest? string why that policy does not suit it
---@field no_caller_runs? string likewise
---@field no_threads_first? string why that growth has no effect on it

---@type table<Queue, QueueTraits>
return {
    bounded = { family = "shared", capacity = "required", fifo = true },
    unbounded = { family = "shared", fifo = true },
    priority = {
        family = "shared",
        capacity = "optional",
        no_discard_oldest = "would lose its most urgent task",
    },
    handoff = {
        family = "handoff",
        no_discard_oldest = "holds nothing to discard",
        no_threads_first = "has no queue to fill first",
    },
    delay = {
        family = "timer",
        capacity = "optional",
        no_discard_oldest = "would lose the timer that is due next",
        no_caller_runs = "would run a timer before it is due",
        no_threads_first = "never grows past core_size",
    },
    stealing = { family = "steal", fifo = true },
}
