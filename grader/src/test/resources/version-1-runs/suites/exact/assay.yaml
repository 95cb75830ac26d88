compare: exact
input-file: in.txt
