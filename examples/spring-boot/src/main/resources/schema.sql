CREATE TABLE booking (who VARCHAR(100), contact VARCHAR(200), seats INT);
