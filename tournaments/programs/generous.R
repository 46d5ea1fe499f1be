# Generous Tit For Tat: forgives a defection one time in three.
input <- file("stdin", "r")
while (length(line <- readLines(input, 1)) > 0) {
  words <- strsplit(line, " ")[[1]]
  switch(words[1],
    match = { set.seed(as.integer(words[2])); theirs <- "C" },
    played = theirs <- words[3],
    move = { cat(if (runif(1) < 1 / 3) "C" else theirs, "\n"); flush(stdout()) })
}
