# language: de
Funktionalität: Die Kurzspielregel in Beispielen

  Hintergrund:
    Angenommen ein Spiel mit 3 Spielern

  Szenario: Wer später an der Reihe ist, beginnt mit mehr Geld
    Dann hat Rot 10$
    Und Gelb hat 12$
    Und Gelb hat 5 Kolonisten auf der Hand

  Szenario: In die Initiative setzt jeder nur eine Figur
    Wenn Rot einen Kolonisten in die Initiative setzt
    Und Blau einen Kolonisten in die Entdeckung setzt
    Und Gelb einen Kolonisten in die Entdeckung setzt
    Dann kann Rot keinen Kolonisten in die Initiative setzen

  Szenario: Der Missionar bringt einen Kolonisten mit, und drei Figuren erhalten die Ware
    Angenommen Rot hat einen Kolonisten in Peru
    Und im Kolonistendock stehen ein roter Missionar und ein blauer Händler
    Wenn das Kolonistendock ausgewertet wird
    Und Rot Peru wählt
    Und Blau die Karibik wählt
    Dann hat Rot einen Missionar und 2 Kolonisten in Peru
    Und Rot hat die Ware Silber
    Und Blau hat 5$ erhalten

  Szenario: Zwei Soldaten und zwei Kolonisten bringen 2$ und 6$ Bonus
    Angenommen Peru verbirgt ein Plättchen mit 4 Eingeborenen, 2$, 3$ je Soldat und 6 SP
    Und Rot hat 2 Soldaten und 2 Kolonisten in der Entdeckung
    Wenn die Entdeckung ausgewertet wird
    Und Rot 2 Soldaten und 2 Kolonisten wählt
    Und Rot Peru wählt
    Dann hat Rot 8$ erhalten
    Und Peru ist entdeckt

  Szenario: Ein getroffener Soldat schießt noch zurück
    Angenommen Rot hat einen Soldaten in Kanada
    Und Blau hat einen Soldaten in Kanada
    Und in der Kriegsführung steht ein roter Kolonist
    Wenn die Kriegsführung ausgewertet wird
    Und Rot die Schlacht wählt
    Dann hat Rot keine Figuren in Kanada
    Und Blau hat keine Figuren in Kanada

  Szenariogrundriss: Ein Schiff ersetzt eine beliebige Ware
    Angenommen Rot hat die Waren <Waren>
    Und Rot hat ein Schiff
    Wenn das Einkommen ausgewertet wird
    Dann hat Rot <Einkommen>$ erhalten

    Beispiele:
      | Waren         | Einkommen |
      | Gold und Reis | 1         |
      | 2 Pelze       | 3         |
      | 3 Zucker      | 6         |

  Szenario: Am Ende zählen Regionen, Entdeckungen und Gebäude
    Angenommen es ist Runde 8
    Und Rot hat 3 Kolonisten in Brasilien
    Und Blau hat Indien entdeckt
    Und Blau besitzt die Marine
    Und Blau hat ein Schiff
    Wenn das Spiel ab dem Einkommen weitergeht
    Dann hat Rot 6 Siegpunkte
    Und Blau hat 10 Siegpunkte
    Und Blau gewinnt
