"""Java's names over open lists. The game moves cards itself, so its deals cannot be stacked."""

# ruff: noqa: N802, N803

from random import randrange


class Card:
    def __init__(self, faceValue, suit):
        self.value, self.suit = faceValue, suit

    def getFaceValue(self):
        return self.value

    def getSuit(self):
        return self.suit

    def getPointValue(self):
        return {1: 11, 11: 10, 12: 10, 13: 10}.get(self.value, self.value)

    def isAce(self):
        return self.getPointValue() == 11

    @classmethod
    def getAllSuits(cls):
        return range(4)


class Hand:
    def __init__(self):
        self.cards = []

    def addCard(self, card):
        self.cards += [card]

    def removeCard(self, card):
        del self.cards[self.cards.index(card)]

    def getCardsInHand(self):
        return self.cards

    def getCardCount(self):
        return len(self.cards)

    def getHandValue(self):
        low = sum(1 if card.isAce() else card.getPointValue() for card in self.cards)
        if low < 12 and any(card.isAce() for card in self.cards):
            return low + 10
        return low

    def isBust(self):
        return self.getHandValue() >= 22

    def dealerSticks(self):
        return self.getHandValue() > 16

    def toString(self):
        return str([(card.value, card.suit) for card in self.cards])


class Deck:
    def __init__(self):
        self.cards = [Card(number % 13 + 1, number // 13) for number in range(52)]
        self.out = []

    def shuffle(self):
        heap, self.out = self.cards + self.out, []
        self.cards = [heap.pop(randrange(len(heap))) for _ in range(52)]

    def take(self, place=0):
        self.out.append(self.cards.pop(place))
        return self.out[-1]

    def getTopOfDeck(self):
        return self.cards[0]

    def dealToHand(self, hand):
        hand.cards.append(self.take())

    def getRandomCard(self):
        return self.take(randrange(len(self.cards)))


class Blackjack:
    def dealInitialCards(self):
        self.deck, self.mine, self.theirs, self.result = Deck(), Hand(), Hand(), None
        self.deck.shuffle()
        self.mine.cards = [self.deck.take(), self.deck.take()]
        self.theirs.cards = [self.deck.take(), self.deck.take()]

    def hit(self):
        self.mine.cards.append(self.deck.take())
        if self.mine.isBust():
            self.result = "dealer"

    def stay(self):
        while self.theirs.getHandValue() <= 16:
            self.theirs.cards.append(self.deck.take())
        lead = self.mine.getHandValue() - self.theirs.getHandValue()
        if lead > 0 or self.theirs.isBust():
            self.result = "player"
        else:
            self.result = "dealer" if lead else "draw"

    def getPlayerHand(self):
        return self.mine

    def getDealerHand(self):
        return self.theirs

    def isOver(self):
        return self.result is not None

    def getWinner(self):
        return self.result
