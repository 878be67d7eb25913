//> The range and the reduction of each task

//> insert ranges
