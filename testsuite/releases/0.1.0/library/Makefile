check: series
	./series
