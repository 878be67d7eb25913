//> Your functions, called directly

//> insert dispatch
